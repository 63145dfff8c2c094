"""Choosing a drill, running it, and its results."""

from functools import partial

from exercises.challenges import Challenge
from tutor.activities.drills import choices
from tutor.activities.drills.choices import KINDS, AnyDrill, DrillRequest
from tutor.activities.drills.match import Match
from tutor.activities.drills.results import Results
from tutor.activities.practice.practice import Practice
from tutor.learner import records
from tutor.learner.names import Learner, by_name
from tutor.learner.records import Run, describe
from tutor.menus import drill_records
from tutor.menus.asking import confirm, doing, menu, pick
from tutor.menus.illustrations import DrillHistory
from tutor.menus.pin import unlock
from tutor.menus.playing import playing, reviewing
from tutor.menus.practice import answering
from tutor.menus.settings import drill_settings
from tutor.menus.signing_in import seating
from tutor.menus.steps import Choose, Dialog, Ending, Option, Place, Type
from tutor.menus.visit import Visit

_LABELS = ("Match", "Speed rolls", "Sprint", "Tables check")
"""For each of `KINDS`."""
_AGAIN = "again"
_NEW_LIMIT = "new limit"
_RACE = "race"


def all_drills(visit: Visit) -> Dialog[None]:
    household = visit.household
    latest = [run.challenge for run in household.store.runs.of(visit.learner)[-1:]]
    place = Place("".join(_LABELS[choices.place_in_menu(challenge)] for challenge in latest))

    def build() -> Choose:
        runs = household.store.runs.of(visit.learner)
        usual = match, speed, sprint, check = [
            choices.challenge_for(household, visit.learner, DrillRequest(kinds)) for kinds in KINDS
        ]

        def option(challenge: Challenge, detail: str) -> Option:
            label = _LABELS[choices.place_in_menu(challenge)]
            return Option(label, partial(drilling, visit, challenge), detail)

        def history(at: int) -> DrillHistory | None:
            return DrillHistory(usual[at], records.like(usual[at], runs)) if usual[at:] else None

        def bests() -> Dialog[None]:
            challenge = usual[min(page.pointed_at, len(usual) - 1)]
            return menu(partial(drill_records.bests, visit, challenge))

        options = [
            option(match, f"Variation 3 with the computer, {match.seconds} s"),
            option(speed, describe(speed)),
            option(sprint, describe(sprint).partition(", ")[2]),
            option(check, "25 products, 6 s each, for practice"),
            Option("Code", partial(_by_code, visit), "race a friend on the same dice"),
            Option("Change", partial(drill_settings, visit), "board, limits, tables, clock"),
        ]
        buttons = [Option("family bests", bests, key="b", asks_which="Bests at which drill?")]
        if any(run.finished for run in runs):
            past = partial(drill_records.past_runs, visit, partial(_reopening, visit))
            buttons.append(Option("past runs", partial(menu, past), key="l"))
        page = Choose(
            "Which drill?",
            options,
            title="Drill",
            corner=f"{visit.learner.name:.20}",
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


def running(visit: Visit, drill: AnyDrill | None) -> Dialog[None]:
    """And again, for as long as is wanted."""
    restart = [Option("restart", _AGAIN, key="r")]
    while drill:
        try:
            reply = yield from playing(visit, drill, lambda: restart, "leave")
            if reply == _AGAIN and isinstance(drill, Match) and drill.has_begun:
                drill.hold()
                if not (yield from confirm("Give up this match?", "start a new one", "play on")):
                    continue
        except BaseException:
            drill.leave()
            raise
        if reply == _AGAIN:
            drill = choices.repeat(drill)
            continue
        drill.leave()
        if not reply:
            return
        match = drill if isinstance(drill, Match) else None
        drill = yield from _after(visit, drill.results, drill.hide_clock, match)


def _reopening(visit: Visit, run: Run) -> Dialog[None]:
    results = Results.of(visit.household.store, run)
    yield from running(visit, (yield from _after(visit, results, None)))


def _after(
    visit: Visit, results: Results, hide_clock: bool | None, match: Match | None = None
) -> Dialog[AnyDrill | None]:
    """Shows a run's results, and returns the drill that is to follow."""
    household = visit.household
    challenge = results.run.challenge
    while reply := (yield _results_page(visit, results, match)):
        if callable(reply):
            yield from doing(reply)
        elif reply == _RACE:
            if friend := (yield from doing(partial(_friend, visit, results))):
                yield from visit.loading([friend])
                race = choices.start(household, friend, challenge)
                race.opening_lesson = None  # They have just watched a run.
                return race
        elif isinstance(reply, Challenge):
            return choices.afresh(household, results.learner, reply, hide_clock)
        elif results.limit and (yield from doing(partial(unlock, household))):
            challenge = choices.with_new_limit(household, results.learner, challenge, results.limit)
            return choices.afresh(household, results.learner, challenge, hide_clock)
    return None


def _results_page(visit: Visit, results: Results, match: Match | None) -> Ending:
    def practice() -> Dialog[None]:
        questions = results.to_practice
        return answering(visit, Practice(visit.household, results.learner, questions=questions))

    challenge = results.run.challenge
    bests = partial(menu, partial(drill_records.bests, visit, challenge, results.race))
    is_a_friend = results.learner.id != visit.learner.id
    again = f"{results.learner.name:.12} again" if is_a_friend else "go again"
    offered = (
        (True, Option(again, challenge, key="enter")),
        (True, Option("again", challenge, key="r", is_hidden=True)),
        (results.aim, Option("train it", results.aim and results.aim.challenge, key="a")),
        (results.whole_drill, Option("full run", results.whole_drill, key="a")),
        (results.to_practice, Option("misses", practice, key="m")),
        (match, Option("review", match and partial(reviewing, visit, match), key="v")),
        (results.limit, Option(f"try {results.limit} s", _NEW_LIMIT, key="t")),
        (_yet_to_race(visit, results), Option("race", _RACE, key="f")),
        (True, Option("bests", bests, key="b")),
    )
    return Ending(
        results,
        results.lines,
        title=f"Drill · {describe(challenge)}",
        corner=f"{results.learner.name:.20}, {results.run.day:%b} {results.run.day.day}",
        buttons=[option for is_wanted, option in offered if is_wanted],
    )


def _yet_to_race(visit: Visit, results: Results) -> list[Learner]:
    """A guest can race if nobody else is left."""
    store = visit.household.store
    challenge = results.run.challenge

    def is_fresh(learner: Learner) -> bool:
        if not store.may_show(learner):
            return True
        return not any(challenge.same_dice(run.challenge) for run in store.runs.of(learner))

    return list(filter(is_fresh, by_name(store.learners))) or list(filter(is_fresh, [store.guest]))


def _friend(visit: Visit, results: Results) -> Dialog[Learner | None]:
    friends = _yet_to_race(visit, results)
    friend = next(iter(friends), None)
    if friends[1:]:
        friend = yield from pick("Who takes up the race?", lambda: friends, lambda one: one.name)
    return friend if friend and (yield from seating(visit, [friend])) else None
