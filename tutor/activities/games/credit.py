"""Who found what in a game of 13 Up, so that effort shows though the tutor crosses off the rest."""

from dataclasses import dataclass, field

from exercises.actions import Done, Spot, Steal, Take
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.review import Standing
from tutor.activities.games.log import ActionLog, Move
from tutor.activities.games.praise import FoundInAGame
from tutor.learner.names import Learner
from tutor.store.games import Contest
from tutor.store.store import Store


@dataclass
class Credit:
    """One seat's part in the game so far."""

    alone: set[int] = field(default_factory=set)
    """The numbers that they found with no help, which show in gold."""
    taken: list[int] = field(default_factory=list)
    """What they crossed off for steals."""
    steals: int = 0
    found: int = 0
    """How many numbers they found themselves, with or without a hint."""
    possible: int = 0
    """How many new numbers their own rolls made."""
    by_turn: list[int] = field(default_factory=list)
    """How many numbers they marked rightly in each turn."""

    def cells(self, board: frozenset[int]) -> dict[int, Standing]:
        """Return this seat's board, showing how each of its numbers came to be crossed off."""
        cells = dict.fromkeys(board, Standing.CROSSED)
        cells |= dict.fromkeys(self.taken, Standing.TAKEN)
        return cells | dict.fromkeys(self.alone, Standing.GOLD)

    def standing_of(self, crossed_number: int) -> Standing:
        return self.cells(frozenset({crossed_number}))[crossed_number]


def credits_in(opening: Game, log: ActionLog, is_person: list[bool]) -> list[Credit]:
    """Replay a game, and return each seat's credit. Only a person finds numbers `alone`."""
    credits = [Credit() for _ in is_person]
    # The log does not say who spotted a number, so it is known only if just one person plays.
    is_spotter_known = sum(is_person) == 1
    for move in log.moves(opening):
        action = move.action
        seat = move.before.seat
        credit = credits[seat]
        if isinstance(action, Done):
            _credit_marks(credit, move, action, is_person[seat])
        elif isinstance(action, Spot) and is_spotter_known:
            credit.found += 1
        elif isinstance(action, Steal) and move.after.phase is Phase.TAKE:
            if not move.is_by_a_stand_in:
                credit.steals += 1
        elif isinstance(action, Take):
            credit.taken.append(action.number)
    return credits


def _credit_marks(credit: Credit, move: Move[Game], marks: Done, is_person: bool) -> None:
    """Add one turn's marks to a credit. A robot's count only in the table of turns."""
    turn = move.after.current
    right = set(marks.numbers) & turn.question.answer
    kept = right - set(turn.cancelled)
    credit.by_turn.append(len(kept))
    if move.is_by_a_stand_in:
        return
    if is_person:
        credit.alone |= kept.intersection(move.entry.get("alone", kept))
    credit.found += len(kept)
    credit.possible += len(turn.question.answer)


class AloneBest:
    """The most numbers that one learner has found alone, in a helped game on this board."""

    def __init__(self, store: Store, learner: Learner, game: Game, sitting: str) -> None:
        self._store = store
        self._learner = learner
        self._sitting = sitting
        rules = game.rules
        self._contest = Contest(together=False, top=rules.top, size=len(rules.dice))
        self.before = store.games.best(learner, self._contest, other_than=sitting)

    def save(self, count: int) -> None:
        self._store.games.save_score(self._learner, self._sitting, self._contest, count)


def praise(name: str, credit: Credit, best: AloneBest | None) -> FoundInAGame:
    """Sum up what a player did well. `best` is None in a game with steals."""
    return FoundInAGame(
        name=name,
        possible=credit.possible,
        alone=len(credit.alone),
        found=credit.found,
        steals=credit.steals,
        best_before=best.before if best else None,
    )
