"""A certificate for a season of the league."""

from pathlib import Path

from exercises.divisions import SEASON_GAMES
from exercises.errors import Illegal
from exercises.phrases import counted
from tutor.household.league import standing_of
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.seasons import Season
from tutor.learner.work import Work
from tutor.reports.as_html import render
from tutor.reports.files import save_for_parent
from tutor.store.store import Store


def latest_season(store: Store, learner: Learner, mastery: Mastery) -> Season:
    """The latest season that the learner has finished. Raises Illegal if there is none."""
    standing = standing_of(store, learner, mastery)
    if not standing.past:
        are_left = _are_left(standing.season.games_left)
        raise Illegal(
            f"{learner.name} has not finished a season of the league yet. A season is "
            f"{SEASON_GAMES} games, and there {are_left} to play."
        )
    return standing.past[-1]


def _are_left(games: int) -> str:
    return "is 1" if games == 1 else f"are {games}"


def certificate(learner: Learner, season: Season) -> str:
    last_day = season.games[-1].day
    return render(
        "certificate.html",
        name=learner.name,
        season=season,
        deeds=_deeds(season),
        date=f"{last_day:%B} {last_day.day}, {last_day.year}",
    )


def _deeds(season: Season) -> list[str]:
    """What the season achieved, such as "3 careful games". A count of zero is left out."""
    games = season.games
    wins = sum(game.won for game in games)
    careful_games = sum(game.work.is_careful for game in games)
    work = Work.summed(game.work for game in games)
    deeds = [
        (season.points, "point", "points"),
        (wins, "win or tie", "wins or ties"),
        (careful_games, "careful game", "careful games"),
        (work.found, "number found", "numbers found"),
    ]
    return [counted(count, singular, plural) for count, singular, plural in deeds if count]


def save_certificate(folder: Path, learner: Learner, season: Season, database: Path) -> Path:
    what = f"certificate {season.number}"
    return save_for_parent(folder, learner, what, certificate(learner, season), database)
