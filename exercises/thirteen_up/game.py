"""The rules of 13 Up and its variations: a frozen state, and what each action does to it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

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
    """Our own variation, for a child who only adds: two basic black dice, and no red."""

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
        """The missed numbers that nobody has spotted or stolen yet."""
        missed = self.judged.missed if self.judged else ()
        return tuple(number for number in missed if number not in self.claimed)

    @property
    def steal_question(self) -> CrossOff:
        """What there was to spot when the player who is stealing now began."""
        found = self.judged.found if self.judged else ()
        claimed_by_others = set(self.claimed) - set(self.named)
        gone = self.question.crossed.union(found, claimed_by_others)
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
        empty_boards: tuple[frozenset[int], ...] = (frozenset(),) * players
        return cls(rules, empty_boards, seat=first, first=first)

    @property
    def players(self) -> int:
        return len(self.boards)

    @property
    def round(self) -> int:
        """The round under way, counted from 1. Once the game is over, the last round."""
        rounds_done = self.turns_done // self.players
        return min(rounds_done + 1, self.rules.board.turns)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    def score(self, seat: int) -> int:
        crossed = self.boards[seat]
        return sum(crossed) if self.rules.by_sum else len(crossed)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest score, once the game is over."""
        if not self.over:
            return ()
        scores = [self.score(seat) for seat in range(self.players)]
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    def open_numbers(self, seat: int) -> list[int]:
        return [number for number in self.rules.board.numbers if number not in self.boards[seat]]

    @property
    def rerollable(self) -> tuple[int, ...]:
        """The places of the dice that may be rolled again now."""
        if self.phase is not Phase.REROLL:
            return ()
        return duplicates(self.current.question.dice)

    @property
    def current(self) -> Turn:
        assert self.turn is not None
        return self.turn

    def after(self, action: Action) -> "Game":
        """The game after a legal action. An illegal one raises, and so changes nothing."""
        match self.phase, action:
            case Phase.ROLL, Roll(faces):
                return self._with_dice(STANDARD_DICE.landed(self.rules.dice, faces))
            case Phase.REROLL, Reroll(place, face):
                return self._reroll(place, face)
            case Phase.REROLL, Keep():
                return replace(self, phase=Phase.MARK)
            case Phase.REROLL | Phase.MARK, Done(numbers):
                return self._hand_in(numbers)
            case Phase.HELP, Spot(number):
                return self._spot(number)
            case Phase.HELP, Pass():
                game = self._cross_off(self.seat, *self.current.unclaimed)
                return game._end_turn()
            case Phase.STEAL, Steal(number):
                return self._steal(number)
            case Phase.STEAL, Pass():
                return self._next_stealer()
            case Phase.TAKE, Take(number):
                return self._take(number)
            case Phase.TOTAL, Worked():
                return self._next_to_total()
        raise Illegal("You can't do that right now.")

    def _with_dice(self, dice: tuple[Die, ...]) -> "Game":
        """The game once these dice have landed, after a roll or a reroll."""
        top = self.rules.top
        question = CrossOff(f"{top}-up", dice, top, self.boards[self.seat])
        can_reroll = self.rules.rerolls and duplicates(dice)
        phase = Phase.REROLL if can_reroll else Phase.MARK
        return replace(self, turn=Turn(self.seat, question), phase=phase)

    def _with_turn(self, **changes: Any) -> "Game":
        """The game with some fields of the current turn changed."""
        return replace(self, turn=replace(self.current, **changes))

    def _reroll(self, place: int, face: int) -> "Game":
        if place not in self.rerollable:
            raise Illegal("Only a die that matches another can be rolled again.")
        dice = list(self.current.question.dice)
        [rerolled] = STANDARD_DICE.landed([dice[place].kind], [face])
        dice[place] = rerolled
        return self._with_dice(tuple(dice))

    def _hand_in(self, numbers: tuple[int, ...]) -> "Game":
        """Judge the roller's marks and cross off the right ones. Others may then help or steal."""
        question = self.current.question
        for number in numbers:
            check_open(question, number)
        judged = judge(question, numbers)
        false_marks_cancel = self.rules.unaided and self.rules.cancel
        cancelled = judged.cancelled if false_marks_cancel else ()
        earned = set(judged.found) - set(cancelled)
        game = self._with_turn(judged=judged, cancelled=cancelled)
        game = game._cross_off(self.seat, *earned)
        if self.rules.unaided:
            return game._next_stealer()
        if judged.missed:
            return replace(game, phase=Phase.HELP)
        return game._end_turn()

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
        return self._with_turn(claimed=(*turn.claimed, number))

    def _spot(self, number: int) -> "Game":
        """A helper points out a missed number, and the roller crosses it off."""
        game = self._claim(number)
        if game is None:
            raise Illegal(explain_false(self.current.question, number))
        game = game._cross_off(self.seat, number)
        return game if game.current.unclaimed else game._end_turn()

    def _steal(self, number: int) -> "Game":
        """A right steal earns a number to take. A false one may end the stealer's chance."""
        named = (*self.current.named, number)
        if claimed := self._claim(number):
            return replace(claimed._with_turn(named=named), phase=Phase.TAKE)
        game = self._with_turn(named=named)
        return game._next_stealer() if self.rules.cancel else game

    def _take(self, number: int) -> "Game":
        """The stealer crosses off a number of their own, and may steal again if any are open."""
        if number not in self.open_numbers(self.seat):
            raise Illegal("Pick a number that is still open on your own board.")
        game = replace(self._cross_off(self.seat, number), phase=Phase.STEAL)
        return game if game.open_numbers(self.seat) else game._next_stealer()

    def _next_stealer(self) -> "Game":
        """Give the next opponent to the left a chance to steal, even if nothing was missed.

        An opponent whose board is full is skipped. Once all have had their chance, the turn ends.
        """
        seat = (self.seat + 1) % self.players
        if seat == self.current.roller:
            return self._end_turn()
        game = self._with_turn(named=())
        game = replace(game, seat=seat, phase=Phase.STEAL)
        return game if game.open_numbers(seat) else game._next_stealer()

    def _cross_off(self, seat: int, *numbers: int) -> "Game":
        """Cross off numbers on this seat's board, or on every board in a game played Together."""
        boards = list(self.boards)
        for owner, board in enumerate(self.boards):
            if self.rules.together or owner == seat:
                boards[owner] = board.union(numbers)
        return replace(self, boards=tuple(boards))

    def _end_turn(self) -> "Game":
        """Pass the dice on. After the last turn, the boards are totaled or the game is over."""
        done = self.turns_done + 1
        has_turns_left = done < self.players * self.rules.board.turns
        filled_together = self.rules.together and not self.open_numbers(0)
        if has_turns_left and not filled_together:
            seat = (self.first + done) % self.players
            return replace(self, turns_done=done, seat=seat, phase=Phase.ROLL)
        phase = Phase.TOTAL if self.rules.by_sum else Phase.OVER
        return replace(self, turns_done=done, seat=0, phase=phase)

    def _next_to_total(self) -> "Game":
        """Move on to the next seat that must total its board. Played Together, only one does."""
        is_last = self.rules.together or self.seat == self.players - 1
        if is_last:
            return replace(self, phase=Phase.OVER)
        return replace(self, seat=self.seat + 1)
