"""The running tally: how often each of these players has won when just they have played."""

from collections import Counter
from collections.abc import Iterator, Sequence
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
    """Return the seats that won a finished game. A robot's win is not its child's."""
    seats = range(len(setup.seats))
    winners = saved.draft.get("winners")
    if isinstance(winners, list):
        robots = saved.draft.get("absent", [])
        return [seat for seat in seats if seat in winners and seat not in robots]
    # A game in format 1 says only whether the learner won, which is enough if two played.
    if saved.won:
        return [saved.place]
    others = [seat for seat in seats if seat != saved.place]
    return others if len(others) == 1 else []


def wins_before(store: Store, setup: Setup, sitting: str) -> Counter[str]:
    """Count each name's wins in the games of just these players, other than this sitting's."""
    learner = setup.learners[0] if setup.learners else store.guest
    wins = Counter[str]()
    for saved, earlier in contests(store, learner):
        if saved.id != sitting and set(earlier.names) == set(setup.names):
            wins.update(earlier.names[seat] for seat in winners_of(saved, earlier))
    return wins


def tally_line(setup: Setup, earlier_wins: Counter[str], winners: Sequence[int]) -> str:
    """Return the tally with this game's `winners` added, such as "Wins: Ada 2, Robo 1".

    It is empty before any win, in the league, and in a game with nobody to beat.
    """
    names = setup.names
    wins = earlier_wins + Counter(names[seat] for seat in winners)
    is_a_contest = len(names) > 1 and not setup.rules.get("together")
    if setup.division or not wins or not is_a_contest:
        return ""
    return "Wins: " + ", ".join(f"{name} {wins[name]}" for name in names)


def against_computers(store: Store, learner: Learner) -> dict[str, tuple[int, int]]:
    """For each kind of computer, the games that the learner has won against it, and played."""
    won = Counter[str]()
    played = Counter[str]()
    for saved, setup in contests(store, learner):
        computers = {seat.strength for seat in setup.seats if not seat.is_person}
        played.update(computers)
        if saved.is_win:
            won.update(computers)
    return {computer: (won[computer], count) for computer, count in played.items()}
