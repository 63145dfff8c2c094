"""A class's race: on the teacher's projector, and on each pupil's own page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from exercises.errors import Illegal
from exercises.phrases import counted, listed
from tutor.activities.together.race import RACE_SECONDS, Race, Team, class_best, save_best
from tutor.activities.together.racer import Racer
from tutor.menus.asking import confirm, doing, live_page
from tutor.menus.playing import playing
from tutor.menus.steps import Dialog, Meeting, Option, Place, Say
from tutor.menus.visit import BackHome, Visit

_HELP = "help/race"
_TITLE = "Class race"


@dataclass(kw_only=True)
class RacePage(Meeting):
    """The teams, and how far each has gone. It never names a child."""

    headline: str
    teams: Sequence[Team]
    length: float
    """The steps that would fill a lane."""
    is_finished: bool = False


def holding_a_race(visit: Visit) -> Dialog[None]:
    """Run races on the teacher's device, for as long as another is wanted.

    It ends at home, since the class's table must not be seen on a projector.
    """
    assert visit.hall
    store = visit.household.store
    is_wanted = True
    while is_wanted:
        race = visit.hall.open_race(class_best(store.learners), visit.presence)
        try:
            yield from _until_it_ends(visit, race)
        finally:
            race.call_off()
            if race.is_finished:
                save_best(store, race)
        if not race.is_finished:
            break
        is_wanted = yield _result_page(race, [], Option("race again", True, key="enter"))
    raise BackHome


def _until_it_ends(visit: Visit, race: Race) -> Dialog[None]:
    """Show the race on the projector, until it ends or the teacher stops it."""

    def news() -> object:
        return race.runner_ids, race.teams, race.seconds_left, race.is_open

    place = Place()
    with visit.following_news(news):
        while race.is_open:
            reply = yield live_page(partial(_on_the_projector, race), place)
            if reply is None and (yield from _wants_to_stop(race)):
                return
            if callable(reply):
                yield from doing(reply)


def _wants_to_stop(race: Race) -> Dialog[bool]:
    if not race.has_begun:
        return True
    return (yield from confirm("Stop the race?", "their answers are kept", "race on"))


def _on_the_projector(race: Race) -> RacePage:
    teams = race.teams
    if race.has_begun:
        minutes, seconds = divmod(race.seconds_left, 60)
        headline = "Get ready!" if race.is_counting_in else f"{minutes}:{seconds:02}"
        words = [_total_words(race)]
        buttons = []
    else:
        players_are = counted(len(race.runner_ids), "player is", "players are")
        headline = f"{players_are} in"
        words = [
            "On your home page, tap “Join the class race”.",
            f"You have {RACE_SECONDS // 60} minutes. Each right answer moves your team one step.",
        ]
        buttons = [Option("start", race.start, key="enter")]
    return RacePage(
        words,
        headline=headline,
        teams=teams,
        length=race.lane_steps,
        title=_TITLE,
        help_page=_HELP,
        buttons=buttons,
        settled=lambda: None if race.is_open else True,
    )


def _total_words(race: Race) -> str:
    """The whole class's steps, and how that compares with their best."""
    steps = sum(team.steps for team in race.teams)
    together = f"Together: {counted(steps, 'step')}."
    if not race.best_before:
        if race.is_finished and steps:
            return f"{together} That is our best so far!"
        return together
    if steps > race.best_before:
        return f"{together} That beats our best, {race.best_before}!"
    return f"{together} Our best is {race.best_before}."


def _result_page(race: Race, own_words: Sequence[str], button: Option) -> RacePage:
    teams = race.teams
    furthest = max(team.steps for team in teams)
    winners = [team.name for team in teams if team.steps == furthest]
    if len(winners) == len(teams):
        headline = "It's a tie!" if len(teams) > 1 else "Time is up!"
    else:
        headline = f"The {listed(winners)} win!"
    return RacePage(
        [*own_words, _total_words(race)],
        headline=headline,
        teams=teams,
        length=race.lane_steps,
        is_finished=True,
        title=_TITLE,
        help_page=_HELP,
        buttons=[button],
    )


def _race_to_join(visit: Visit) -> Race | None:
    return visit.hall.race_to_join if visit.hall else None


def racing(visit: Visit) -> Dialog[None]:
    """Join the race that is open, as a pupil."""
    race = _race_to_join(visit)
    if not race:
        raise Illegal("That race is over.")
    racer = Racer(visit.household, visit.learner, race, visit.presence)
    try:
        with visit.following_news(lambda: (race.has_begun, race.is_open)):
            is_over = yield from playing(visit, racer, back="leave")
    finally:
        racer.leave()
    if is_over and race.is_finished:
        if (yield from _wants_the_next_race(visit, racer, race)):
            yield from racing(visit)
    elif is_over:
        yield Say("The race was stopped.")


def _wants_the_next_race(visit: Visit, racer: Racer, race: Race) -> Dialog[bool]:
    """Show a pupil their result. Once the teacher calls another race, the button joins that."""
    own_words = [f"{racer.corner.words}."]
    if result_words := racer.result.words:
        own_words.append(result_words)
    next_race = partial(_race_to_join, visit)

    def build() -> RacePage:
        label = "join the next race" if next_race() else "go on"
        button = Option(label, bool(next_race()), key="enter")
        return _result_page(race, own_words, button)

    with visit.following_news(next_race):
        return bool((yield live_page(build)))
