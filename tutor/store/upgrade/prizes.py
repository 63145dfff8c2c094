"""Format 2 stored no prizes. It showed each one once a child had passed enough stops.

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
    """The rows for these stops, and for the prizes that passing them gave."""
    for kind, stops in ((EarningKind.PASSED, passed), (EarningKind.GOLD, gold)):
        for stop in sorted(stops):
            yield EarningRow(learner_id=learner_id, kind=kind, stop=stop)
    for key, count in _STOPS_FOR_PRIZES.items():
        if count <= len(passed):
            key_and_milestone = f"{key} stops:{count}"
            yield EarningRow(
                learner_id=learner_id, kind=EarningKind.PRIZE, stop=key_and_milestone, amount=count
            )


def record_stops_and_prizes(session: Session) -> None:
    """Save each learner's stops and prizes, worked out from their log and their stored stops."""
    everyone = queries.rows_of(session, LearnerRow)
    for learner in filter(queries.is_here, everyone):
        ids = queries.ids_of(everyone, learner.id)
        journey = _replayed_mastery(session, learner, ids).journey
        passed = {key for key, stop in STOPS.items() if journey.is_passed(stop)}
        gold = {key for key in passed if journey.is_gold(STOPS[key])}
        stored = queries.rows_of(session, EarningRow, ids)
        passed.update(row.stop for row in stored if row.kind == EarningKind.PASSED)
        for row in rows_for_stops(learner.id, passed, gold):
            queries.add_or_join(session, row)


def _replayed_mastery(session: Session, row: LearnerRow, ids: queries.Ids) -> Mastery:
    settings = queries.settings_in(queries.rows_of(session, SettingRow, ids))
    learner = Learner(row.id, row.name, row.usable_grade, settings)
    mastery = Mastery.new_for(learner)
    log = select(AttemptRow).where(queries.counts_for(ids)).order_by(*IN_ORDER)
    for attempt_row in session.exec(log).yield_per(1000):
        if attempt := attempt_from(attempt_row):
            mastery.learn(attempt)
    return mastery
