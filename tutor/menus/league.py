"""The league: where a child stands, their next game, and their cups."""

from functools import partial
from typing import Any

from exercises.divisions import POINTS_FOR_A_WIN, POINTS_FOR_WORK
from exercises.phrases import counted
from tutor.activities.games.league_words import how_far, season_ending
from tutor.activities.games.session import GameSession
from tutor.activities.league.dealing import next_game
from tutor.activities.league.fixture import Fixture
from tutor.household.settings import LEAGUE_CLOCK
from tutor.learner.seasons import Season
from tutor.menus.asking import doing, live_page, menu
from tutor.menus.games import all_games, played_to_its_ending
from tutor.menus.illustrations import Ladder, Logo, SeasonCup
from tutor.menus.steps import Choose, Dialog, Ending, Option, Saved
from tutor.menus.visit import Visit

_GO_ON = "go on"
_DONE = "done"
_HOW_TO_SCORE = f"Careful work gets {POINTS_FOR_WORK} points, and a win gets {POINTS_FOR_A_WIN}."


def _fixture(visit: Visit) -> Fixture:
    visit.leave_if_mastery_is_slow()
    return Fixture(visit.household, visit.learner)


def league(visit: Visit) -> Dialog[None]:
    """Show the standing, from which any number of games can be played."""
    return menu(partial(_standing_page, visit))


def _standing_page(visit: Visit, *, ends_the_day: bool = False) -> Choose:
    fixture = _fixture(visit)
    standing = fixture.standing
    play_label = "Go on" if fixture.left else "Play"
    options = [
        Option(play_label, partial(_play, visit), fixture.description),
        Option("All games", partial(all_games, visit), "with friends, or with a rival"),
    ]
    if ends_the_day:
        # It comes first, so that Enter does not lead from one game to the next for ever.
        options.insert(0, Option("Done", _DONE, "that was today's game"))
    if standing.past:
        seasons = counted(len(standing.past), "season")
        cups_page = partial(_cups_page, visit)
        options.append(Option("My cups", partial(menu, cups_page), seasons))
    buttons = [Option("all games", partial(all_games, visit), key="c", is_hidden=True)]
    if fixture.clock_seconds:
        is_on = LEAGUE_CLOCK.of(visit.learner) == "on"
        clock_label = "clock is on" if is_on else "clock is off"
        buttons.append(Option(clock_label, partial(asking_about_clock, visit), key="t"))
    tip = "" if standing.past else _HOW_TO_SCORE
    return Choose(
        how_far(standing),
        options,
        title=f"League · Season {standing.season.number}",
        tip=tip,
        corner=visit.household.store.short_name(visit.learner),
        help_page="help/league",
        buttons=buttons,
        picture=lambda _: Ladder(standing),
    )


def league_game(visit: Visit, left: GameSession[Any] | None = None) -> Dialog[None]:
    """Play the game that was `left`, or else the next one, and then show the standing."""
    reply = yield from _play(visit, left)
    if reply == _GO_ON:
        yield from league(visit)


def the_days_game(visit: Visit) -> Dialog[None]:
    """Play the next game as the day's last round, and then show the standing."""
    reply = yield from _play(visit)
    if reply != _GO_ON:
        return
    while True:
        choice = yield live_page(partial(_standing_page, visit, ends_the_day=True))
        if choice in (None, _DONE):
            return
        yield from doing(choice)


def _play(visit: Visit, session: GameSession[Any] | None = None) -> Dialog[str | None]:
    """Play one game, and show the cup if it ends a season. Returns None if the child went back."""
    if session is None and _fixture(visit).must_ask_about_clock:
        yield from asking_about_clock(visit)
        if _fixture(visit).must_ask_about_clock:
            return None
    session = session or next_game(visit.household, visit.learner)
    onward = [Option(_GO_ON, _GO_ON, key="enter")]
    reply: str | None = yield from played_to_its_ending(visit, session, onward)
    standing = _fixture(visit).standing
    season = standing.season_of(session.sitting)
    if season and season is not standing.season:  # A new season has begun since this game.
        return (yield from _showing_the_cup(visit, season))
    return reply


def asking_about_clock(visit: Visit) -> Dialog[None]:
    """No comes first, so that a stray Enter starts no clock."""
    limit = f"{_fixture(visit).clock_seconds} seconds a turn"
    options = [Option("No", "off", "I'll take my time"), Option("Yes", "on", limit)]
    wanted = yield Choose(
        "Variation 3 has a clock. Do you want it?",
        options,
        title="League",
        tip="You can climb either way, and change your mind later.",
        picture=lambda _: Logo(),
        help_page="help/league",
    )
    if wanted:
        visit.household.store.set_setting(visit.learner, LEAGUE_CLOCK.key, wanted)


def _showing_the_cup(visit: Visit, season: Season) -> Dialog[str | None]:
    words = season_ending(_fixture(visit).standing, season)
    printing = partial(_printing, visit, season)
    buttons = [Option(_GO_ON, _GO_ON, key="enter"), Option("certificate", printing, key="p")]
    page = Ending(
        SeasonCup(season, words),
        words,
        title=f"League · Season {season.number}",
        corner=visit.household.store.short_name(visit.learner),
        help_page="help/league",
        buttons=buttons,
    )
    while True:
        reply = yield live_page(lambda: page)
        if not callable(reply):
            return _GO_ON if reply else None
        yield from doing(reply)


def _cups_page(visit: Visit) -> Choose:
    """The past seasons, newest first."""
    seasons = _fixture(visit).standing.past[::-1]
    options = []
    for season in seasons:
        cup = f", {season.cup} cup" if season.cup else ""
        detail = f"{season.division.label}: {counted(season.points, 'point')}{cup}"
        printing = partial(_printing, visit, season)
        options.append(Option(f"Season {season.number}", printing, detail))
    return Choose(
        "Pick a season, for its certificate.",
        options,
        title="League · My cups",
        picture=lambda row: SeasonCup(seasons[row], ()),
    )


def _printing(visit: Visit, season: Season) -> Dialog[None]:
    from tutor.reports.certificate import save_certificate

    household = visit.household
    path = save_certificate(household.documents(), visit.learner, season, household.store.path)
    yield Saved(path)
