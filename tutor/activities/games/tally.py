"""The running tally: how often each of these players has won when just they have played."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from tutor.activities.games.setup import Setup
from tutor.learner.names import Learner
from tutor.store.games import SavedGame
from tutor.store.store import Store
from tutor.store.tables import GameStatus


def contests(store: Store, learner: Learner) -> Iterator[tuple[SavedGame, Setup]]:
    """The learner's finished games that somebody could win, oldest first."""
    for saved in store.games.of(learner):
        with suppress(LookupError, TypeError, ValueError):
            if saved.status is GameStatus.FINISHED and saved.is_contest:
                yield saved, Setup.from_data(saved.key, saved.setup, store.player)


def winners_of(saved: SavedGame, setup: Setup) -> list[int]:
    """A format 1 game says only whether the learner won, which is enough if two played."""
    if isinstance(kept := saved.draft.get("winners"), list):
        robots = saved.draft.get("absent", [])  # Their wins are no child's.
        return [seat for seat in range(len(setup.seats)) if seat in kept and seat not in robots]
    others = [seat for seat in range(len(setup.seats)) if seat != saved.place]
    if saved.won:
        return [saved.place]
    return others if len(others) == 1 else []


def wins_before(store: Store, setup: Setup, sitting: str) -> Counter[str]:
    """By name, leaving out the game of this sitting."""
    learner = next((seat.learner for seat in setup.seats if seat.is_learner), store.guest)
    return Counter(
        earlier.names[seat]
        for saved, earlier in contests(store, learner)
        if saved.id != sitting and set(earlier.names) == set(setup.names)
        for seat in winners_of(saved, earlier)
    )


def against_computers(store: Store, learner: Learner) -> dict[str, tuple[int, int]]:
    """For each kind of computer, the games that the learner has won against it, and played."""
    won = Counter[str]()
    played = Counter[str]()
    for saved, setup in contests(store, learner):
        for computer in {seat.strength for seat in setup.seats} - {""}:
            played[computer] += 1
            won[computer] += saved.is_win
    return {computer: (won[computer], count) for computer, count in played.items()}
