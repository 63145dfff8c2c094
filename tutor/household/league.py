"""Where a learner stands in the league. Nothing is kept for it but the games themselves."""

from collections import defaultdict
from contextlib import suppress

from pydantic import TypeAdapter

from exercises.divisions import DIVISIONS, RED_DIE_STOP, Division
from exercises.path import STOPS
from tutor.learner.model.ability import taught
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.seasons import Played, Standing, highest, standing_after
from tutor.learner.work import Work
from tutor.store.games import SavedGame
from tutor.store.store import Store
from tutor.store.tables import GameStatus

_WORK = TypeAdapter(Work)
_RED_STOPS = (RED_DIE_STOP, "black-less-red")
_SECOND_TABLE = "times-5"


def can_take_away(mastery: Mastery) -> bool:
    """Whether they are ready for the red die. One right answer to 5 − 2 is not enough."""
    has_passed_a_stop = any(mastery.journey.is_past(STOPS[key]) for key in _RED_STOPS)
    return taught("subtract", mastery.grade) or has_passed_a_stop


def multiplies(mastery: Mastery) -> bool:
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


def standing_of(store: Store, learner: Learner, mastery: Mastery) -> Standing:
    """After a merge the games count together, but never for less than either record had alone."""
    own_ids = store.database.cache.ids_of(learner.id)
    games: list[Played] = []
    by_record: dict[str, list[Played]] = defaultdict(list)
    start = placement(mastery)
    for saved in store.games.of(learner):
        division = DIVISIONS.get(saved.division)
        is_own = saved.learner_id in own_ids
        if division and is_own and saved.status is GameStatus.PLAYING:
            start = division
        if division and (game := _played(saved, division if is_own else None)):
            games.append(game)
            if is_own:
                by_record[saved.learner_id].append(game)
    records = [games, *by_record.values()]
    is_ready = can_take_away(mastery)
    return highest(standing_after(each, start, can_take_away=is_ready) for each in records)


def _played(saved: SavedGame, division: Division | None) -> Played | None:
    """None unless it is finished, and its work can be read."""
    if saved.status is GameStatus.FINISHED:
        with suppress(ValueError):
            work = _WORK.validate_python(saved.draft.get("work"))
            is_timed = bool(saved.setup["seats"][saved.place].get("seconds"))
            return Played(saved.id, saved.day, division, work, saved.won, is_timed)
    return None


def game_left(store: Store, learner: Learner) -> SavedGame | None:
    """A league game that was dealt and not finished. No other is dealt until it is."""
    left = [saved for saved in store.games.unfinished(learner) if saved.division]
    return left[-1] if left else None
