"""Choosing a drill, running it, and its results."""

from functools import partial

from exercises.challenges import Challenge
from exercises.rivals import COMPUTERS, described
from tutor.activities.drills import choices
from tutor.activities.drills.choices import KINDS, AnyDrill, DrillRequest
from tutor.activities.drills.family_bests import family_bests
from tutor.activities.drills.match import Match
from tutor.activities.games.tally import against_computers
from tutor.activities.practice.practice import Practice
from tutor.learner import records
from tutor.learner.records import describe, score
from tutor.menus.asking import confirm, doing, menu
from tutor.menus.illustrations import DrillHistory
from tutor.menus.pin import unlock
from tutor.menus.playing import playing
from tutor.menus.practice import answering
from tutor.menus.settings import drill_settings
from tutor.menus.steps import Choose, Dialog, Ending, Option, Place, Show, Type
from tutor.menus.visit import Visit
from tutor.reports.parts import Section, Words
from tutor.reports.table import Ordered, Table

_AGAIN, _NEW_LIMIT = "again", "new limit"


def all_drills(visit: Visit) -> Dialog[None]:
    household, place = visit.household, Place()

    def build() -> Choose:
        runs = household.store.runs(visit.learner)
        usual = match, speed, sprint, check = [
            choices.challenge_for(household, visit.learner, DrillRequest(kinds)) for kinds in KINDS
        ]

        def option(label: str, challenge: Challenge, detail: str, key: str) -> Option:
            return Option(label, partial(drilling, visit, challenge), detail, key)

        def history(at: int) -> DrillHistory | None:
            return DrillHistory(usual[at], records.like(usual[at], runs)) if usual[at:] else None

        def bests() -> Dialog[None]:
            return menu(partial(_bests, visit, usual[min(page.pointed_at, len(usual) - 1)]))

        options = [
            option("Match", match, f"Variation 3 with the computer, {match.seconds} s", "1"),
            option("Speed rolls", speed, describe(speed), "2"),
            option("Sprint", sprint, describe(sprint), "3"),
            option("Tables check", check, "25 products, 6 s each, for practice", "t"),
            Option("Code", partial(_by_code, visit), "race a friend on the same dice", "4"),
            Option("Change", partial(drill_settings, visit), "board, limits, tables, clock", "5"),
        ]
        buttons = [Option("family bests", bests, key="b")]
        if last := visit.last_drill:
            buttons.append(Option("last result", partial(running, visit, last), key="l"))
        page = Choose(
            "Which drill?",
            options,
            title="Drill",
            help_page="help/drills",
            buttons=buttons,
            picture=history,
            place=place,
        )
        return page

    return menu(build, place)


def _by_code(visit: Visit) -> Dialog[None]:
    challenge = yield Type(
        "Type a friend's code, or any word.",
        "The same code gives the same dice on every computer.",
        lambda code: choices.challenge_for(visit.household, visit.learner, DrillRequest(code=code)),
        title="Drill · Code",
        enter="start",
    )
    if challenge:
        yield from drilling(visit, challenge)


def drilling(visit: Visit, challenge: Challenge, clock: str | None = None) -> Dialog[None]:
    yield from running(visit, choices.start(visit.household, visit.learner, challenge, clock))


def running(visit: Visit, drill: AnyDrill) -> Dialog[None]:
    """And again, for as long as is wanted. One that is over opens at its results."""
    restart = [Option("restart", _AGAIN, key="r")]
    while True:
        try:
            reply = yield from playing(visit, drill, lambda: restart, "leave")
            if reply == _AGAIN and isinstance(drill, Match) and drill.has_begun:
                drill.hold()
                if not (yield from confirm("Give up this match?", "start a new one", "play on")):
                    continue
        except BaseException:
            drill.leave()
            raise
        if reply is True:
            visit.last_drill = drill
            reply = yield from _results(visit, drill)
        if reply is None:
            drill.leave()
            return
        limit = drill.results.limit if reply == _NEW_LIMIT else None
        drill = choices.repeat(drill, visit.learner, limit)


def _results(visit: Visit, drill: AnyDrill) -> Dialog[str | None]:
    results = drill.results
    buttons = [Option("go again", _AGAIN, key="enter"), Option("again", _AGAIN, "", "r", True)]

    def practice() -> Dialog[None]:
        questions = results.to_practice
        return answering(visit, Practice(visit.household, visit.learner, questions=questions))

    if results.to_practice:
        buttons.append(Option("practice", practice, key="m"))
    if results.limit:
        buttons.append(Option(f"try {results.limit} s", _NEW_LIMIT, key="t"))
    buttons.append(Option("bests", partial(menu, partial(_bests, visit, drill.challenge)), key="b"))
    while True:
        reply = yield Ending(results, [results.headline], title=drill.title, buttons=buttons)
        if callable(reply):
            yield from doing(reply)
        elif reply != _NEW_LIMIT or (yield from doing(partial(unlock, visit.household))):
            return None if reply is None else str(reply)


def _bests(visit: Visit, challenge: Challenge) -> Show:
    store = visit.household.store
    rows = [
        (
            place,
            learner.name,
            Ordered(score(run), run.rank),
            round(run.per_minute, 1),
            Ordered(f"{run.day:%b} {run.day.day}", run.day),
        )
        for place, (learner, run) in enumerate(family_bests(store, challenge), 1)
    ]
    table = Table(("Place", "Learner", "Score", "A minute", "Day"), rows)
    record = against_computers(store, visit.learner)
    games = [
        Words("{}: won {} of {}".format(described(key), *record[key]))
        for key in COMPUTERS
        if key in record
    ]
    sections = [
        Section(describe(challenge), [table if rows else Words("Nobody has a best yet.", "quiet")]),
        Section(
            f"{visit.learner.name} against the rivals", games or [Words("No games yet.", "quiet")]
        ),
    ]
    return Show(sections, title="Family bests")
