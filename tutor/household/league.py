"""Where a learner stands in the league. Nothing is kept for it but the games themselves."""

from exercises.divisions import DIVISIONS, RED_DIE_STOP, Division
from exercises.path import STOPS
from tutor.learner.model.ability import taught
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.seasons import Dealt, LeagueStanding, Played, standing_after
from tutor.learner.work import Work
from tutor.store.games import SavedGame
from tutor.store.store import Store
from tutor.store.tables import GameStatus

_RED_STOPS = (RED_DIE_STOP, "black-less-red")
_SECOND_TABLE = "times-5"


def can_take_away(mastery: Mastery) -> bool:
    """Whether they are ready for the red die. One right answer to 5 − 2 is not enough."""
    has_passed_a_stop = any(mastery.journey.is_past(STOPS[key]) for key in _RED_STOPS)
    return taught("subtract", mastery.grade) or has_passed_a_stop


def multiplies(mastery: Mastery) -> bool:
    """Whether their grade has been taught to multiply, or they are past their second table."""
    return taught("multiply", mastery.grade) or mastery.journey.is_past(STOPS[_SECOND_TABLE])


def placement(mastery: Mastery) -> Division:
    """Where a child who has played no league game starts."""
    if not can_take_away(mastery):
        return DIVISIONS[1]
    with_red = [division for division in DIVISIONS.values() if division.has_red_die]
    for division in reversed(with_red):
        if division.starts_after and mastery.journey.is_past(STOPS[division.starts_after]):
            return division
    return with_red[0]


def standing_of(store: Store, learner: Learner, mastery: Mastery) -> LeagueStanding:
    """Work out a learner's seasons from their saved games."""
    own_ids = store.database.cache.ids_of(learner.id)
    games: list[Played] = []
    waiting = None
    for saved in store.games.of(learner):
        if saved.division not in DIVISIONS:
            continue
        is_own = saved.learner_id in own_ids
        dealt = Dealt(saved.season, DIVISIONS[saved.division]) if is_own else None
        if saved.status is GameStatus.PLAYING:
            waiting = dealt or waiting
        elif game := _played(saved, dealt):
            games.append(game)
    return standing_after(games, waiting, placement(mastery), can_take_away=can_take_away(mastery))


def _played(saved: SavedGame, dealt: Dealt | None) -> Played | None:
    """A saved game as the league counts it. None if it is unfinished, or its work is spoiled."""
    work = Work.read(saved.draft.get("work"))
    if work is None or saved.status is not GameStatus.FINISHED:
        return None
    seat = saved.setup["seats"][saved.place]
    is_timed = bool(seat.get("seconds"))
    return Played(saved.id, saved.day, dealt, work, saved.won, is_timed)


def game_left(store: Store, learner: Learner) -> SavedGame | None:
    """A league game that was dealt and not finished. No other is dealt until it is."""
    left = [saved for saved in store.games.unfinished(learner) if saved.division]
    return left[-1] if left else None
