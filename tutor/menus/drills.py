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
from tutor.menus.dates import short_date
from tutor.menus.illustrations import DrillHistory
from tutor.menus.pin import unlock
from tutor.menus.playing import playing, reviewing
from tutor.menus.practice import answering
from tutor.menus.settings import drill_settings
from tutor.menus.signing_in import seating
from tutor.menus.steps import Choose, Dialog, Ending, Option, Place, Type
from tutor.menus.visit import Visit

_LABELS = ("Match", "Speed rolls", "Sprint", "Tables check")
"""A label for each of `KINDS`, in order."""
_AGAIN = "again"
_NEW_LIMIT = "new limit"
_RACE = "race"


def all_drills(visit: Visit) -> Dialog[None]:
    """The menu of drills, which starts at the kind that the learner ran last."""
    runs = visit.household.store.runs.of(visit.learner)
    place = Place()
    if runs:
        place.label = _label_of(runs[-1].challenge)
    return menu(partial(_drills_page, visit, place), place)


def _label_of(challenge: Challenge) -> str:
    return _LABELS[choices.place_in_menu(challenge)]


def _drills_page(visit: Visit, place: Place) -> Choose:
    household = visit.household
    runs = household.store.runs.of(visit.learner)
    challenges = [
        choices.challenge_for(household, visit.learner, DrillRequest(kinds)) for kinds in KINDS
    ]
    match, speed, sprint, check = challenges

    def option(challenge: Challenge, detail: str) -> Option:
        return Option(_label_of(challenge), partial(drilling, visit, challenge), detail)

    def history(row: int) -> DrillHistory | None:
        if row >= len(challenges):
            return None
        challenge = challenges[row]
        return DrillHistory(challenge, records.like(challenge, runs))

    def bests() -> Dialog[None]:
        """An option that is not a drill shows the bests of the last one that is."""
        row = min(page.pointed_at, len(challenges) - 1)
        return menu(partial(drill_records.bests, visit, challenges[row]))

    _, _, sprint_detail = describe(sprint).partition(", ")
    options = [
        option(match, f"Variation 3 with the computer, {match.seconds} s"),
        option(speed, describe(speed)),
        option(sprint, sprint_detail),
        option(check, "25 products, 6 s each, for practice"),
        Option("Code", partial(_by_code, visit), "race a friend on the same dice"),
        Option("Change", partial(drill_settings, visit), "board, limits, tables, clock"),
    ]
    buttons = [Option("family bests", bests, key="b", asks_which="Bests at which drill?")]
    if any(run.finished for run in runs):
        past_runs_page = partial(drill_records.past_runs, visit, partial(_reopening, visit))
        buttons.append(Option("past runs", partial(menu, past_runs_page), key="l"))
    page = Choose(
        "Which drill?",
        options,
        title="Drill",
        corner=household.store.short_name(visit.learner),
        help_page="help/drills",
        buttons=buttons,
        picture=history,
        place=place,
    )
    return page


def _by_code(visit: Visit) -> Dialog[None]:
    def read(code: str) -> Challenge:
        return choices.challenge_for(visit.household, visit.learner, DrillRequest(code=code))

    challenge = yield Type(
        "Type a friend's code, or any word.",
        "The same code gives the same dice on every computer.",
        read,
        title="Drill · Code",
        enter="start",
    )
    if challenge:
        yield from drilling(visit, challenge)


def drilling(visit: Visit, challenge: Challenge, clock: str | None = None) -> Dialog[None]:
    drill = choices.start(visit.household, visit.learner, challenge, clock)
    yield from running(visit, drill)


def running(visit: Visit, drill: AnyDrill | None) -> Dialog[None]:
    """Run a drill and show its results, and then any drill that is chosen from those."""
    restart = [Option("restart", _AGAIN, key="r")]
    while drill:
        try:
            reply = yield from playing(visit, drill, lambda: restart, "leave")
            if reply == _AGAIN and isinstance(drill, Match) and drill.has_begun:
                drill.pause_and_hide()
                gives_up = yield from confirm("Give up this match?", "start a new one", "play on")
                if not gives_up:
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
        drill = yield from _showing_results(visit, drill.results, drill.hide_clock, match)


def _reopening(visit: Visit, run: Run) -> Dialog[None]:
    """Show a past run's results, and run any drill that is chosen from those."""
    results = Results.of(visit.household.store, run)
    next_drill = yield from _showing_results(visit, results, None)
    yield from running(visit, next_drill)


def _showing_results(
    visit: Visit, results: Results, hide_clock: bool | None, match: Match | None = None
) -> Dialog[AnyDrill | None]:
    """Show a run's results. Returns the drill that is to follow, or None for going back."""
    household = visit.household
    challenge = results.run.challenge
    while reply := (yield _results_page(visit, results, match)):
        if callable(reply):
            yield from doing(reply)
        elif reply == _RACE:
            friend = yield from doing(partial(_picking_a_friend, visit, results))
            if friend:
                yield from visit.loading([friend])
                race = choices.start(household, friend, challenge)
                race.opening_lesson = None  # They have just watched a run.
                return race
        elif isinstance(reply, Challenge):
            return choices.afresh(household, results.learner, reply, hide_clock)
        elif results.limit:  # The reply is `_NEW_LIMIT`, which needs the PIN.
            is_unlocked = yield from doing(partial(unlock, household))
            if is_unlocked:
                learner = results.learner
                challenge = choices.with_new_limit(household, learner, challenge, results.limit)
                return choices.afresh(household, learner, challenge, hide_clock)
    return None


def _results_page(visit: Visit, results: Results, match: Match | None) -> Ending:
    buttons = _results_buttons(visit, results, match)
    run = results.run
    name = visit.household.store.short_name(results.learner)
    return Ending(
        results,
        results.lines,
        title=f"Drill · {describe(run.challenge)}",
        corner=f"{name}, {short_date(run.day)}",
        buttons=buttons,
    )


def _results_buttons(visit: Visit, results: Results, match: Match | None) -> list[Option]:
    """Each button's value is a challenge to run, a task to do, `_RACE` or `_NEW_LIMIT`."""

    def practice_misses() -> Dialog[None]:
        practice = Practice(visit.household, results.learner, questions=results.to_practice)
        return answering(visit, practice)

    challenge = results.run.challenge
    is_a_friend = results.learner.id != visit.learner.id
    name = visit.household.store.short_name(results.learner, room=12)
    again = f"{name} again" if is_a_friend else "go again"
    buttons = [
        Option(again, challenge, key="enter"),
        Option("again", challenge, key="r", is_hidden=True),
    ]
    if results.aim:
        buttons.append(Option("train it", results.aim.challenge, key="a"))
    if results.whole_drill:
        buttons.append(Option("full run", results.whole_drill, key="a"))
    if results.to_practice:
        buttons.append(Option("misses", practice_misses, key="m"))
    if match:
        buttons.append(Option("review", partial(reviewing, visit, match), key="v"))
    if results.limit:
        buttons.append(Option(f"try {results.limit} s", _NEW_LIMIT, key="t"))
    if _yet_to_race(visit, results):
        buttons.append(Option("race", _RACE, key="f"))
    bests_page = partial(drill_records.bests, visit, challenge, results.race)
    buttons.append(Option("bests", partial(menu, bests_page), key="b"))
    return buttons


def _yet_to_race(visit: Visit, results: Results) -> list[Learner]:
    """The learners who have not played this run's dice. If there is none, the guest may race."""
    store = visit.household.store
    challenge = results.run.challenge

    def can_race(learner: Learner) -> bool:
        if not store.may_show(learner):
            return True  # Leaving them out would give away what they have played.
        runs = store.runs.of(learner)
        return not any(challenge.same_dice(run.challenge) for run in runs)

    if learners := list(filter(can_race, by_name(store.learners))):
        return learners
    return [store.guest] if can_race(store.guest) else []


def _picking_a_friend(visit: Visit, results: Results) -> Dialog[Learner | None]:
    """Who races on the same dice, once they have given any pictures that are needed."""
    friends = _yet_to_race(visit, results)
    friend = friends[0] if friends else None
    if len(friends) > 1:
        question = "Who takes up the race?"
        friend = yield from pick(question, lambda: friends, lambda learner: learner.name)
    if not friend:
        return None
    is_seated = yield from seating(visit, [friend])
    return friend if is_seated else None
