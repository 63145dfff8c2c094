"""Format 2 stored no prizes. It showed one for each so many stops that a child had passed.

It wrote those stops down only after practice or a game. Those passed in drills are in the log.
"""

from collections.abc import Collection, Iterator

from sqlmodel import Session, select

from exercises.path import STOPS
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.attempt_rows import attempt_from
from tutor.store.log import IN_ORDER
from tutor.store.tables import AttemptRow, EarningKind, EarningRow, LearnerRow, SettingRow

_STOPS_FOR_PRIZES = {
    "party-hat": 1,
    "ocean": 3,
    "bow": 6,
    "forest": 10,
    "cap": 16,
    "plum": 23,
    "top-hat": 30,
    "cocoa": 35,
    "wizard-hat": 39,
    "night": 45,
    "crown": 50,
}


def rows_for_stops(
    learner_id: str, passed: Collection[str], gold: Collection[str]
) -> Iterator[EarningRow]:
    """These stops, and the prizes that they came with."""
    for kind, stops in ((EarningKind.PASSED, passed), (EarningKind.GOLD, gold)):
        for stop in sorted(stops):
            yield EarningRow(learner_id=learner_id, kind=kind, stop=stop)
    for key, count in _STOPS_FOR_PRIZES.items():
        if count <= len(passed):
            what = f"{key} stops:{count}"
            yield EarningRow(learner_id=learner_id, kind=EarningKind.PRIZE, stop=what, amount=count)


def keep_what_was_on_show(session: Session) -> None:
    """Write down each learner's stops and prizes, as their log and their kept stops give them."""
    everyone = queries.rows_of(session, LearnerRow)
    for learner in filter(queries.is_here, everyone):
        ids = queries.ids_of(everyone, learner.id)
        settings = queries.settings_in(queries.rows_of(session, SettingRow, ids))
        mastery = Mastery.new_for(Learner(learner.id, learner.name, learner.usable_grade, settings))
        log = select(AttemptRow).where(queries.counts_for(ids)).order_by(*IN_ORDER)
        for attempt in filter(None, map(attempt_from, session.exec(log).yield_per(1000))):
            mastery.learn(attempt)
        passed = {key for key, stop in STOPS.items() if mastery.journey.is_passed(stop)}
        gold = {key for key in passed if mastery.journey.is_gold(STOPS[key])}
        kept = queries.rows_of(session, EarningRow, ids)
        passed.update(row.stop for row in kept if row.kind == EarningKind.PASSED)
        for row in rows_for_stops(learner.id, passed, gold):
            queries.keep(session, row)
