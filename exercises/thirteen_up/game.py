"""The rules of 13 Up and its variations: a frozen state, and what each action does to it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from exercises.actions import Action, Done, Keep, Pass, Reroll, Roll, Spot, Steal, Take, Worked
from exercises.dice import STANDARD_DICE, Die, duplicates
from exercises.errors import Illegal
from exercises.mistakes import explain_false
from exercises.questions import CrossOff
from exercises.thirteen_up.boards import BOARDS, Board
from exercises.thirteen_up.marking import Judged, check_open, judge


@dataclass(frozen=True, slots=True)
class Rules:
    """Which board is played, and with which variations."""

    top: int = 13
    by_sum: bool = False
    unaided: bool = False
    """Variations 2 and 3: nobody helps, and what is missed can be stolen."""
    together: bool = False
    rerolls: bool = True
    cancel: bool = True
    """Whether false marks and false steals cost anything in an unaided game."""
    two_dice: bool = False
    """Ours, for a child who only adds: two basic black dice, and no red."""

    @property
    def board(self) -> Board:
        return BOARDS[self.top]

    @property
    def dice(self) -> tuple[str, ...]:
        return ("black-basic", "black-basic") if self.two_dice else self.board.dice


class Phase(Enum):
    """What a game of 13 Up is waiting for."""

    ROLL = auto()
    REROLL = auto()
    MARK = auto()
    HELP = auto()
    STEAL = auto()
    TAKE = auto()
    TOTAL = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's roll, and what has been made of it."""

    roller: int
    question: CrossOff
    judged: Judged | None = None
    cancelled: tuple[int, ...] = ()
    claimed: tuple[int, ...] = ()
    """The missed numbers that have been spotted or stolen."""
    named: tuple[int, ...] = ()
    """What the player who is stealing now has named, rightly or not."""

    @property
    def unclaimed(self) -> tuple[int, ...]:
        missed = self.judged.missed if self.judged else ()
        return tuple(number for number in missed if number not in self.claimed)

    @property
    def steal_question(self) -> CrossOff:
        """What there was to spot when the player who is stealing now began."""
        found = self.judged.found if self.judged else ()
        gone = self.question.crossed.union(found, set(self.claimed) - set(self.named))
        return replace(self.question, skill="steal", crossed=gone)


@dataclass(frozen=True, slots=True)
class Game:
    """A position in 13 Up or a bigger board. Each action gives a new one."""

    rules: Rules
    boards: tuple[frozenset[int], ...]
    """What each seat has crossed off. Played Together, they are all the same."""
    phase: Phase = Phase.ROLL
    seat: int = 0
    """Who acts now."""
    turns_done: int = 0
    turn: Turn | None = None
    """The turn under way, or the last one until the next roll."""
    first: int = 0
    """Who rolls first."""

    @classmethod
    def start(cls, rules: Rules, players: int, first: int = 0) -> "Game":
        return cls(rules, (frozenset(),) * players, seat=first, first=first)

    @property
    def players(self) -> int:
        return len(self.boards)

    @property
    def round(self) -> int:
        return min(self.turns_done // self.players + 1, self.rules.board.turns)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    def score(self, seat: int) -> int:
        return sum(self.boards[seat]) if self.rules.by_sum else len(self.boards[seat])

    @property
    def winners(self) -> tuple[int, ...]:
        scores = [self.score(seat) for seat in range(self.players)]
        return tuple(
            seat for seat, score in enumerate(scores) if self.over and score == max(scores)
        )

    def open_numbers(self, seat: int) -> list[int]:
        return [number for number in self.rules.board.numbers if number not in self.boards[seat]]

    @property
    def rerollable(self) -> tuple[int, ...]:
        return duplicates(self.current.question.dice) if self.phase is Phase.REROLL else ()

    @property
    def current(self) -> Turn:
        assert self.turn is not None
        return self.turn

    def after(self, action: Action) -> "Game":
        """The game after a legal action. An illegal one raises, and so changes nothing."""
        match self.phase, action:
            case Phase.ROLL, Roll(faces):
                return self._show(STANDARD_DICE.landed(self.rules.dice, faces))
            case Phase.REROLL, Reroll(place, face):
                return self._reroll(place, face)
            case Phase.REROLL, Keep():
                return replace(self, phase=Phase.MARK)
            case Phase.REROLL | Phase.MARK, Done(numbers):
                return self._hand_in(numbers)
            case Phase.HELP, Spot(number):
                return self._spot(number)
            case Phase.HELP, Pass():
                return self._cross(self.seat, *self.current.unclaimed)._end_turn()
            case Phase.STEAL, Steal(number):
                return self._steal(number)
            case Phase.STEAL, Pass():
                return self._next_stealer()
            case Phase.TAKE, Take(number):
                return self._take(number)
            case Phase.TOTAL, Worked():
                last = self.rules.together or self.seat == self.players - 1
                return (
                    replace(self, phase=Phase.OVER) if last else replace(self, seat=self.seat + 1)
                )
        raise Illegal("You can't do that right now.")

    def _show(self, dice: tuple[Die, ...]) -> "Game":
        top = self.rules.top
        turn = Turn(self.seat, CrossOff(f"{top}-up", dice, top, self.boards[self.seat]))
        choice = self.rules.rerolls and duplicates(dice)
        return replace(self, turn=turn, phase=Phase.REROLL if choice else Phase.MARK)

    def _reroll(self, place: int, face: int) -> "Game":
        if place not in self.rerollable:
            raise Illegal("Only a die that matches another can be rolled again.")
        dice = self.current.question.dice
        rolled = STANDARD_DICE.landed([dice[place].kind], [face])
        return self._show(dice[:place] + rolled + dice[place + 1 :])

    def _hand_in(self, numbers: tuple[int, ...]) -> "Game":
        for number in numbers:
            check_open(self.current.question, number)
        judged = judge(self.current.question, numbers)
        cancelled = judged.cancelled if self.rules.unaided and self.rules.cancel else ()
        game = replace(self, turn=replace(self.current, judged=judged, cancelled=cancelled))
        game = game._cross(self.seat, *set(judged.found) - set(cancelled))
        if self.rules.unaided:
            return game._next_stealer()
        return replace(game, phase=Phase.HELP) if judged.missed else game._end_turn()

    def _claim(self, number: int) -> "Game | None":
        """The game with a missed number claimed, or None if the dice do not make it."""
        turn = self.current
        check_open(turn.question, number)
        if number in turn.claimed or number in self.boards[turn.roller]:
            raise Illegal(f"{number} is already found.")
        if number in turn.cancelled:
            raise Illegal(f"{number} was canceled, so it can't be stolen.")
        if number not in turn.unclaimed:
            return None
        return replace(self, turn=replace(turn, claimed=(*turn.claimed, number)))

    def _spot(self, number: int) -> "Game":
        game = self._claim(number)
        if game is None:
            raise Illegal(explain_false(self.current.question, number))
        game = game._cross(self.seat, number)
        return game if game.current.unclaimed else game._end_turn()

    def _steal(self, number: int) -> "Game":
        claimed = self._claim(number)
        game = claimed or self
        game = replace(game, turn=replace(game.current, named=(*game.current.named, number)))
        if claimed:
            return replace(game, phase=Phase.TAKE)
        return game._next_stealer() if self.rules.cancel else game

    def _take(self, number: int) -> "Game":
        if number not in self.open_numbers(self.seat):
            raise Illegal("Pick a number that is still open on your own board.")
        game = replace(self._cross(self.seat, number), phase=Phase.STEAL)
        return game if game.open_numbers(self.seat) else game._next_stealer()

    def _next_stealer(self) -> "Game":
        """Opponents take their chance going left, even when nothing was missed."""
        seat = (self.seat + 1) % self.players
        if seat == self.current.roller:
            return self._end_turn()
        game = replace(self, seat=seat, phase=Phase.STEAL, turn=replace(self.current, named=()))
        return game if game.open_numbers(seat) else game._next_stealer()

    def _cross(self, seat: int, *numbers: int) -> "Game":
        boards = tuple(
            board.union(numbers) if self.rules.together or owner == seat else board
            for owner, board in enumerate(self.boards)
        )
        return replace(self, boards=boards)

    def _end_turn(self) -> "Game":
        done = self.turns_done + 1
        filled_together = self.rules.together and not self.open_numbers(0)
        if done < self.players * self.rules.board.turns and not filled_together:
            seat = (self.first + done) % self.players
            return replace(self, turns_done=done, seat=seat, phase=Phase.ROLL)
        last = Phase.TOTAL if self.rules.by_sum else Phase.OVER
        return replace(self, turns_done=done, seat=0, phase=last)
