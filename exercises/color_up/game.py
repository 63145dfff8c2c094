"""The rules of Color Up and its variations: a frozen state, and what each action does to it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from exercises.actions import Action, Call, Pick, Roll, Worked
from exercises.color_up.calls import CALLS
from exercises.color_up.round import Round, Scoring, Step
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
    steps: tuple[Step, ...] = ()
    """The scoring still to do."""
    roll_off: tuple[tuple[int, Die], ...] = ()
    """What each seat rolled in the latest roll-off."""

    @classmethod
    def start(cls, rules: Rules, players: int, first: int | None = None) -> "Game":
        """With a `first` seat, as in a rematch, there is no roll-off."""
        if first is not None:
            return cls(rules, (0,) * players, (first,))._begin_round(1)
        return cls(rules, (0,) * players, tuple(range(players)))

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
        every = (Color.BLACK, Color.GREEN, Color.ROOTS, Color.SQUARE)
        return every[: self.players if self.rules.advanced else 2]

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
            return self.order[len(self.picks) + len(self.calls)]
        return self.steps[0].seat if self.steps else (self.order or self.contenders)[0]

    def score(self, seat: int) -> int:
        """A seat's total, with this round's score once it has been added on."""
        adding = any(step.seat == seat and step.stage is Scoring.TOTAL for step in self.steps)
        if self.phase is not Phase.WORK or self.rules.by_rounds_won or adding:
            return self.totals[seat]
        return self.totals[seat] + self.current.score(seat)

    @property
    def winners(self) -> tuple[int, ...]:
        return self._leaders if self.over else ()

    @property
    def _leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, total in enumerate(self.totals) if total == max(self.totals))

    @property
    def current(self) -> Round:
        assert self.rolled is not None
        return self.rolled

    def hands(self, operator: str) -> tuple[Color, ...]:
        """The colors of a roll, in order. The reds count only when the white die shows −."""
        return (*self.colors, Color.RED) if operator == "−" else self.colors

    def kinds(self, operator: str) -> list[str]:
        return [kind for color in self.hands(operator) for kind in HANDS[color]]

    def after(self, action: Action) -> "Game":
        """The game after a legal action. An illegal one raises, and so changes nothing."""
        match self.phase, action:
            case Phase.ROLL_OFF, Roll(faces):
                return self._roll_off(faces)
            case Phase.PICK, Pick(color):
                return self._pick(color)
            case Phase.CALL, Call(call):
                if call not in CALLS:
                    raise Illegal(f"Call {listed((call.name for call in CALLS.values()), 'or')}.")
                return replace(self, calls=(*self.calls, call))._await_calls()
            case Phase.ROLL, Roll(faces, operator):
                return self._roll(faces, operator)
            case Phase.WORK, Worked():
                return replace(self, steps=self.steps[1:]) if self.steps[1:] else self._end_round()
        raise Illegal("You can't do that right now.")

    def _roll_off(self, faces: tuple[int, ...]) -> "Game":
        dice = self.rules.dice.landed([ROLL_OFF_DIE] * len(self.contenders), faces)
        rolls = tuple(zip(self.contenders, dice, strict=True))
        highest = tuple(seat for seat, die in rolls if die.value == max(faces))
        game = replace(self, contenders=highest, roll_off=rolls)
        return game if len(game.contenders) > 1 else game._begin_round(1)

    def _begin_round(self, number: int) -> "Game":
        """Seats shift one to the left each round. With totals, the rollers pick lowest first."""
        first = self.contenders[0] + number - 1
        rolling = len(self.colors)
        seats = [(first + step) % self.players for step in range(self.players)]
        if number > 1 and not self.rules.by_rounds_won:
            seats[:rolling] = sorted(
                seats[:rolling], key=lambda seat: (self.totals[seat], -self.order.index(seat))
            )
        return replace(self, round=number, order=tuple(seats), picks=(), calls=(), phase=Phase.PICK)

    def _pick(self, color: str) -> "Game":
        if color not in self.free_colors:
            raise Illegal(f"Pick {listed(self.free_colors, 'or')}.")
        game = replace(self, picks=(*self.picks, Color(color)))
        if len(game.free_colors) > 1:
            return game
        return replace(game, picks=game.picks + game.free_colors)._await_calls()

    def _await_calls(self) -> "Game":
        waiting = len(self.calls) < len(self.callers)
        return replace(self, phase=Phase.CALL if waiting else Phase.ROLL)

    def _roll(self, faces: tuple[int, ...], operator: str) -> "Game":
        if operator not in (self.rules.dice.operators if self.rules.advanced else ("",)):
            raise Illegal(f"The white die has no {operator or 'blank'}.")
        rolled = Round(
            picks=dict(zip(self.rollers, self.picks, strict=True)),
            calls=dict(zip(self.callers, self.calls, strict=True)),
            dice=self.rules.dice.landed(self.kinds(operator), faces),
            operator=operator,
        )
        basic = self.rules.by_rounds_won
        steps = rolled.steps_to_winner() if basic else rolled.steps_to_totals(self.totals)
        return replace(self, rolled=rolled, steps=steps, phase=Phase.WORK)

    def _end_round(self) -> "Game":
        rules = self.rules
        rolled = self.current
        totals = tuple(
            total + (seat == rolled.winner if rules.by_rounds_won else rolled.score(seat))
            for seat, total in enumerate(self.totals)
        )
        game = replace(self, totals=totals, steps=())
        if rules.rounds:
            over = self.round == rules.rounds
        else:
            over = max(totals) >= rules.target and len(game._leaders) == 1
        return replace(game, phase=Phase.OVER) if over else game._begin_round(self.round + 1)
