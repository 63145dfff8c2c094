"""The rules of Color Up and its variations: a frozen state, and what each action does to it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from exercises.actions import Action, Call, Pick, Roll, Worked
from exercises.color_up.calls import CALLS
from exercises.color_up.round import Round, Scoring, ScoringStep
from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet, Die
from exercises.errors import Illegal
from exercises.phrases import listed

ROLL_OFF_DIE = "black-basic"


@dataclass(frozen=True)
class Rules:
    """How a game of Color Up is scored, and when it ends."""

    target: int = 0
    rounds: int = 0
    """A game with callers lasts this many rounds, so that all call equally often."""
    by_rounds_won: bool = False
    """The basic game: a point for each round won, and the pick alternates."""
    advanced: bool = False
    dice: DiceSet = STANDARD_DICE


class Phase(Enum):
    """What a game of Color Up is waiting for."""

    ROLL_OFF = auto()
    PICK = auto()
    CALL = auto()
    ROLL = auto()
    WORK = auto()
    OVER = auto()


@dataclass(frozen=True)
class Game:
    """A position in Color Up. Each action gives a new one."""

    rules: Rules
    totals: tuple[int, ...]
    """As they stood when this round began."""
    contenders: tuple[int, ...]
    """Who is still in the roll-off. At its end, the one winner."""
    phase: Phase = Phase.ROLL_OFF
    round: int = 1
    order: tuple[int, ...] = ()
    """This round's seats: the rollers as they pick, then the callers."""
    picks: tuple[Color, ...] = ()
    calls: tuple[str, ...] = ()
    rolled: Round | None = None
    """The round being scored, or the last one until the next roll."""
    steps: tuple[ScoringStep, ...] = ()
    """The scoring still to do."""
    roll_off: tuple[tuple[int, Die], ...] = ()
    """What each seat rolled in the latest roll-off."""

    @classmethod
    def start(cls, rules: Rules, players: int, first: int | None = None) -> "Game":
        """A new game. Given a `first` seat, as in a rematch, it skips the roll-off."""
        totals = (0,) * players
        if first is None:
            return cls(rules, totals, contenders=tuple(range(players)))
        return cls(rules, totals, contenders=(first,))._begin_round(1)

    @property
    def first(self) -> int:
        """Who picked first in round 1."""
        return self.contenders[0]

    @property
    def players(self) -> int:
        return len(self.totals)

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colors in play: black and green, or in the advanced game one a player, up to four."""
        all_colors = (Color.BLACK, Color.GREEN, Color.ROOTS, Color.SQUARE)
        count = self.players if self.rules.advanced else 2
        return all_colors[:count]

    @property
    def free_colors(self) -> tuple[Color, ...]:
        return tuple(color for color in self.colors if color not in self.picks)

    @property
    def rollers(self) -> tuple[int, ...]:
        return self.order[: len(self.colors)]

    @property
    def callers(self) -> tuple[int, ...]:
        return self.order[len(self.colors) :]

    @property
    def seat(self) -> int:
        """Who acts now."""
        if self.phase in (Phase.PICK, Phase.CALL):
            already_chosen = len(self.picks) + len(self.calls)
            return self.order[already_chosen]
        if self.steps:
            return self.steps[0].seat
        return self.order[0] if self.order else self.contenders[0]

    def score(self, seat: int) -> int:
        """A seat's total, with this round's score once it has been added on."""
        total = self.totals[seat]
        if self.phase is not Phase.WORK or self.rules.by_rounds_won:
            return total
        yet_to_add = [step.seat for step in self.steps if step.stage is Scoring.TOTAL]
        if seat in yet_to_add:
            return total
        return total + self.current.score(seat)

    @property
    def winners(self) -> tuple[int, ...]:
        return self._leaders if self.over else ()

    @property
    def _leaders(self) -> tuple[int, ...]:
        highest = max(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == highest)

    @property
    def current(self) -> Round:
        assert self.rolled is not None
        return self.rolled

    def hands(self, operator: str) -> tuple[Color, ...]:
        """The colors of a roll, in order. The reds count only when the white die shows −."""
        return (*self.colors, Color.RED) if operator == "−" else self.colors

    def kinds(self, operator: str) -> list[str]:
        """The kind of each die in a roll, in order, given what the white die shows."""
        return [kind for color in self.hands(operator) for kind in HANDS[color]]

    def after(self, action: Action) -> "Game":
        """The game after a legal action. An illegal one raises, and so changes nothing."""
        match self.phase, action:
            case Phase.ROLL_OFF, Roll(faces):
                return self._roll_off(faces)
            case Phase.PICK, Pick(color):
                return self._pick(color)
            case Phase.CALL, Call(call):
                return self._call(call)
            case Phase.ROLL, Roll(faces, operator):
                return self._roll(faces, operator)
            case Phase.WORK, Worked():
                if steps_left := self.steps[1:]:
                    return replace(self, steps=steps_left)
                return self._end_round()
        raise Illegal("You can't do that right now.")

    def _roll_off(self, faces: tuple[int, ...]) -> "Game":
        """The highest roll picks first. Seats that tie for it roll again."""
        kinds = [ROLL_OFF_DIE] * len(self.contenders)
        dice = self.rules.dice.landed(kinds, faces)
        rolls = tuple(zip(self.contenders, dice, strict=True))
        highest = tuple(seat for seat, die in rolls if die.value == max(faces))
        game = replace(self, contenders=highest, roll_off=rolls)
        return game if len(game.contenders) > 1 else game._begin_round(1)

    def _begin_round(self, number: int) -> "Game":
        """Set the order of the seats, which shift one to the left each round.

        In a game that keeps totals, the rollers then pick from the lowest total up. Of two with the
        same total, the one who came later in the last round picks first.
        """

        def picking_order(seat: int) -> tuple[int, int]:
            return self.totals[seat], -self.order.index(seat)

        first_seat = self.first + number - 1
        seats = [(first_seat + step) % self.players for step in range(self.players)]
        rollers = seats[: len(self.colors)]
        callers = seats[len(self.colors) :]
        if number > 1 and not self.rules.by_rounds_won:
            rollers.sort(key=picking_order)
        order = (*rollers, *callers)
        return replace(self, round=number, order=order, picks=(), calls=(), phase=Phase.PICK)

    def _pick(self, color: str) -> "Game":
        if color not in self.free_colors:
            raise Illegal(f"Pick {listed(self.free_colors, 'or')}.")
        game = replace(self, picks=(*self.picks, Color(color)))
        if len(game.free_colors) > 1:
            return game
        # The last roller has no choice, and gets the color that is left.
        game = replace(game, picks=game.picks + game.free_colors)
        return game._await_calls()

    def _call(self, call: str) -> "Game":
        if call not in CALLS:
            names = [rule.name for rule in CALLS.values()]
            raise Illegal(f"Call {listed(names, 'or')}.")
        game = replace(self, calls=(*self.calls, call))
        return game._await_calls()

    def _await_calls(self) -> "Game":
        """Wait for the next call, or for the roll once every caller has called."""
        if len(self.calls) < len(self.callers):
            return replace(self, phase=Phase.CALL)
        return replace(self, phase=Phase.ROLL)

    def _roll(self, faces: tuple[int, ...], operator: str) -> "Game":
        """The dice land, and the round's scoring begins. Only the advanced game has a white die."""
        allowed_operators = self.rules.dice.operators if self.rules.advanced else ("",)
        if operator not in allowed_operators:
            raise Illegal(f"The white die has no {operator or 'blank'}.")
        picks = dict(zip(self.rollers, self.picks, strict=True))
        calls = dict(zip(self.callers, self.calls, strict=True))
        dice = self.rules.dice.landed(self.kinds(operator), faces)
        rolled = Round(picks, calls, dice, operator)
        if self.rules.by_rounds_won:
            steps = rolled.steps_to_winner()
        else:
            steps = rolled.steps_to_totals(self.totals)
        return replace(self, rolled=rolled, steps=steps, phase=Phase.WORK)

    def _end_round(self) -> "Game":
        """Add the round to the totals, and then begin the next round or end the game."""
        totals = tuple(total + self._points_won(seat) for seat, total in enumerate(self.totals))
        game = replace(self, totals=totals, steps=())
        if self.rules.rounds:
            is_over = self.round == self.rules.rounds
        else:
            has_one_leader = len(game._leaders) == 1
            is_over = has_one_leader and max(totals) >= self.rules.target
        if is_over:
            return replace(game, phase=Phase.OVER)
        return game._begin_round(self.round + 1)

    def _points_won(self, seat: int) -> int:
        """What this round adds to a seat's total."""
        if self.rules.by_rounds_won:
            return 1 if seat == self.current.winner else 0
        return self.current.score(seat)
