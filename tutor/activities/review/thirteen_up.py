"""One player's game of 13 Up, looked back on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from exercises.actions import Done, Pass, Steal, Take, Worked
from exercises.decisions import Decision, about_rerolls
from exercises.hints import dice_used
from exercises.mistakes import explain_false
from exercises.phrases import counted, listed
from exercises.questions import CrossOff
from exercises.thirteen_up.game import Game, Phase, Turn
from exercises.thirteen_up.review import Column, Line, Standing, standings
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.games.log import Move
from tutor.activities.games.thirteen_up_scores import ways_to_total
from tutor.activities.review.steps import costliest, has_a_slip, missed_total, step
from tutor.activities.tasks.cross_off import false_notes

_MOST_IN_A_STEP = 6


@dataclass
class ThirteenUpReview:
    """`moves` are those of the whole game."""

    moves: Sequence[Move[Game]]
    names: Sequence[str]
    seat: int

    def __post_init__(self) -> None:
        self._name = self.names[self.seat]
        self._own = [move for move in self.moves if move.is_made_by(self.seat)]

    def steps(self) -> Iterator[Prompt]:
        for move in self._own:
            if isinstance(move.action, Done):
                yield from self._of_marks(move)
            elif self._ends_a_chance_to_steal(move):
                yield from self._of_steals(move)
            elif isinstance(move.action, Worked) and has_a_slip(move.entry, self.seat):
                yield missed_total("At the end", self._name, ways_to_total(move.before)[0])
        yield from costliest(self._name, self._decisions())
        yield from self._what_the_misses_cost()

    def _of_marks(self, move: Move[Game]) -> Iterator[Prompt]:
        turn = move.after.current
        assert turn.judged is not None
        when = f"Turn {move.before.round}"
        for some in _a_few_at_a_time(turn.judged.missed):
            yield _with_ways(f"{when}: {self._name} missed {listed(some)}.", turn, some)
        alone = move.entry.get("alone", turn.judged.found)
        for some in _a_few_at_a_time(
            [number for number in turn.judged.found if number not in alone]
        ):
            yield _with_ways(f"{when}: {self._name} had help with {listed(some)}.", turn, some)
        if turn.judged.false:
            reasons = " ".join(note.text for note in false_notes(turn.question, turn.judged))
            table = _table(turn.question, standings(turn.question, turn.judged), tip=reasons)
            yield step(f"{when}: {self._name} marked {listed(turn.judged.false)}.", (), table)

    def _ends_a_chance_to_steal(self, move: Move[Game]) -> bool:
        if move.before.phase is not Phase.STEAL or not isinstance(move.action, Pass | Steal):
            return False
        after = move.after
        return not (after.seat == self.seat and after.phase in (Phase.STEAL, Phase.TAKE))

    def _of_steals(self, move: Move[Game]) -> Iterator[Prompt]:
        turn = move.before.current
        roller = self.names[turn.roller]
        if isinstance(move.action, Steal) and move.action.number not in turn.unclaimed:
            number = move.action.number
            table = _table(turn.question, {}, tip=explain_false(turn.question, number))
            yield step(
                f"Turn {move.before.round}: {self._name} tried to steal {number}.", (), table
            )
        for some in _a_few_at_a_time(turn.unclaimed):
            missed = f"Turn {move.before.round}: {roller} missed {listed(some)}."
            yield _with_ways(f"{missed} {self._name} had a chance to steal.", turn, some)

    def _decisions(self) -> Iterator[tuple[str, Decision, Prompt]]:
        for move in self._own:
            if decision := about_rerolls(move.before, move.action):
                question = move.before.current.question
                cells = dict.fromkeys(question.crossed, Standing.CROSSED)
                yield f"Turn {move.before.round}", decision, _table(question, cells)

    @property
    def _given_away(self) -> str:
        taken = [
            move.action.number
            for move in self.moves
            if isinstance(move.action, Take) and move.before.current.roller == self.seat
        ]
        points = sum(taken) if self.moves[-1].after.rules.by_sum else len(taken)
        return f"Steals of them gave away {counted(points, 'point')}, too." if taken else ""

    def _what_the_misses_cost(self) -> Iterator[Prompt]:
        """Only a number that was never crossed off cost anything. In a helped game, none is."""
        end = self.moves[-1].after
        missed: set[int] = set()
        has_false_marks = False
        for move in self._own:
            if isinstance(move.action, Done) and (judged := move.after.current.judged):
                missed.update(judged.missed)
                has_false_marks |= bool(judged.false)
        lost = sorted(missed - end.boards[self.seat])
        points = sum(lost) if end.rules.by_sum else len(lost)
        margin = max(map(end.score, range(end.players))) - end.score(self.seat)
        if not lost or not margin:
            return
        cells = dict.fromkeys(end.boards[self.seat], Standing.CROSSED)
        cells |= dict.fromkeys(lost, Standing.MISSED)
        text = f"{self._name} lost by {margin}. The missed numbers were worth {points}."
        # A false mark might have canceled what was found.
        if points > margin and not has_false_marks:
            text += " Finding those would have won!"
        board = Prompt(ask=Ask.READ, top=end.rules.top, cells=cells, tip=self._given_away)
        yield step(text, [f"{counted(len(lost), 'number')} stayed open: {listed(lost)}"], board)


def _a_few_at_a_time(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    for first in range(0, len(numbers), _MOST_IN_A_STEP):
        yield numbers[first : first + _MOST_IN_A_STEP]


def _table(question: CrossOff, cells: dict[int, Standing], tip: str = "") -> Prompt:
    return Prompt(ask=Ask.READ, dice=question.dice, top=question.top, cells=cells, tip=tip)


def _with_ways(text: str, turn: Turn, numbers: Sequence[int]) -> Prompt:
    """A single number has its dice lit."""
    assert turn.judged is not None
    question = turn.question
    ways = [question.ways[number][0] for number in numbers]
    equations = [way.equation for way in ways]
    lines = tuple(Line(equation, Standing.MISSED) for equation in equations)
    shown = Prompt(
        ask=Ask.READ,
        dice=question.dice,
        lit=dice_used(question.dice, ways[0]) if len(ways) == 1 else (),
        top=question.top,
        cells=standings(question, turn.judged),
        ways=(Column("Missed", lines),),
    )
    return step(text, equations, shown)
