"""Who found what in a game of 13 Up, so that effort shows though the tutor crosses off the rest."""

from dataclasses import dataclass, field

from exercises.actions import Done, Spot, Steal, Take
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.review import Standing
from tutor.activities.games.log import ActionLog
from tutor.activities.games.praise import FoundInAGame
from tutor.learner.names import Learner
from tutor.store.games import Contest
from tutor.store.store import Store


@dataclass
class Credit:
    """One seat's part in the game so far."""

    alone: set[int] = field(default_factory=set)
    taken: list[int] = field(default_factory=list)
    """What they crossed off for steals."""
    steals: int = 0
    found: int = 0
    """Alone or not, but by them."""
    possible: int = 0
    """The new numbers that their own rolls made."""
    by_turn: list[int] = field(default_factory=list)
    """How many numbers they marked rightly in each turn."""

    def cells(self, board: frozenset[int]) -> dict[int, Standing]:
        return {
            **dict.fromkeys(board, Standing.CROSSED),
            **dict.fromkeys(self.taken, Standing.TAKEN),
            **dict.fromkeys(self.alone, Standing.GOLD),
        }


def credits_in(opening: Game, log: ActionLog, people: list[bool]) -> list[Credit]:
    """Gold is for people only."""
    credits = [Credit() for _ in people]
    for move in log.moves(opening):
        action = move.action
        seat = move.before.seat
        turn = move.after.turn
        credit = credits[seat]
        if isinstance(action, Done) and turn:
            kept = set(action.numbers) & turn.question.answer - set(turn.cancelled)
            credit.by_turn.append(len(kept))
            if move.is_a_stand_ins:
                continue
            credit.alone |= kept.intersection(move.entry.get("alone", kept) if people[seat] else ())
            credit.found += len(kept)
            credit.possible += len(turn.question.answer)
        elif isinstance(action, Spot) and sum(people) == 1:
            credit.found += 1
        elif isinstance(action, Steal) and move.after.phase is Phase.TAKE:
            if not move.is_a_stand_ins:
                credit.steals += 1
        elif isinstance(action, Take):
            credit.taken.append(action.number)
    return credits


class AloneBest:
    """The most numbers that one learner has found alone, in a helped game on this board."""

    def __init__(self, store: Store, learner: Learner, game: Game, sitting: str) -> None:
        self._store = store
        self._learner = learner
        self._sitting = sitting
        self._contest = Contest(together=False, top=game.rules.top, size=len(game.rules.dice))
        self.before = store.games.best(learner, self._contest, other_than=sitting)

    def keep(self, count: int) -> None:
        self._store.games.keep_score(self._learner, self._sitting, self._contest, count)


def praise(name: str, credit: Credit, best: AloneBest | None) -> FoundInAGame:
    """`best` is None in a game with steals."""
    return FoundInAGame(
        name=name,
        possible=credit.possible,
        alone=len(credit.alone),
        found=credit.found,
        steals=credit.steals,
        best_before=best.before if best else None,
    )
