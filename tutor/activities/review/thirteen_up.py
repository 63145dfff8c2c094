"""One player's game of 13 Up, looked back on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exercises.actions import Done, Pass, Steal, Take, Worked
from exercises.decisions import about_rerolls
from exercises.hints import dice_used
from exercises.mistakes import explain_false
from exercises.phrases import counted, listed
from exercises.questions import CrossOff
from exercises.thirteen_up.game import Game, Phase, Turn
from exercises.thirteen_up.review import Column, Line, Standing, standings
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.games.log import Move
from tutor.activities.games.stealing import is_still_stealing
from tutor.activities.games.thirteen_up_scores import ways_to_total
from tutor.activities.review.steps import DecisionMade, costliest, has_a_slip, missed_total, step
from tutor.activities.tasks.cross_off import false_notes

_MOST_IN_A_STEP = 6


@dataclass
class ThirteenUpReview:
    """Builds the review for one seat. `moves` are those of the whole game."""

    moves: Sequence[Move[Game]]
    names: Sequence[str]
    seat: int

    def __post_init__(self) -> None:
        self._name = self.names[self.seat]
        self._own_moves = [move for move in self.moves if move.is_made_by(self.seat)]

    def steps(self) -> Iterator[Prompt]:
        """Yield each slip in order, then the costliest reroll, then what the misses cost."""
        for move in self._own_moves:
            if isinstance(move.action, Done):
                yield from self._steps_on_marks(move)
            elif self._ends_a_chance_to_steal(move):
                yield from self._steps_on_steals(move)
            elif isinstance(move.action, Worked) and has_a_slip(move.entry, self.seat):
                question = ways_to_total(move.before)[0]
                yield missed_total("At the end", self._name, question)
        yield from costliest(self._name, self._decisions())
        yield from self._what_the_misses_cost()

    def _steps_on_marks(self, move: Move[Game]) -> Iterator[Prompt]:
        """Show what the player missed in one roll, had help with, and marked falsely."""
        turn = move.after.current
        judged = turn.judged
        assert judged is not None
        opening = f"Turn {move.before.round}: {self._name}"
        for numbers in _a_few_at_a_time(judged.missed):
            yield _with_ways(f"{opening} missed {listed(numbers)}.", turn, numbers)
        alone = move.entry.get("alone", judged.found)
        helped = [number for number in judged.found if number not in alone]
        for numbers in _a_few_at_a_time(helped):
            yield _with_ways(f"{opening} had help with {listed(numbers)}.", turn, numbers)
        if judged.false:
            reasons = " ".join(note.text for note in false_notes(turn.question, judged))
            cells = standings(turn.question, judged)
            table = _table(turn.question, cells, tip=reasons)
            yield step(f"{opening} marked {listed(judged.false)}.", shown=table)

    def _ends_a_chance_to_steal(self, move: Move[Game]) -> bool:
        if move.before.phase is not Phase.STEAL or not isinstance(move.action, Pass | Steal):
            return False
        return not is_still_stealing(move.after, self.seat)

    def _steps_on_steals(self, move: Move[Game]) -> Iterator[Prompt]:
        """Show a wrong guess that ended a chance to steal, and the numbers that were left."""
        turn = move.before.current
        when = f"Turn {move.before.round}"
        if isinstance(move.action, Steal) and move.action.number not in turn.unclaimed:
            guess = move.action.number
            table = _table(turn.question, {}, tip=explain_false(turn.question, guess))
            yield step(f"{when}: {self._name} tried to steal {guess}.", shown=table)
        roller = self.names[turn.roller]
        for numbers in _a_few_at_a_time(turn.unclaimed):
            text = f"{when}: {roller} missed {listed(numbers)}. {self._name} had a chance to steal."
            yield _with_ways(text, turn, numbers)

    def _decisions(self) -> Iterator[DecisionMade]:
        """Yield each time that the player chose whether to reroll."""
        for move in self._own_moves:
            if decision := about_rerolls(move.before, move.action):
                question = move.before.current.question
                cells = dict.fromkeys(question.crossed, Standing.CROSSED)
                yield DecisionMade(f"Turn {move.before.round}", decision, _table(question, cells))

    def _points_for(self, numbers: Sequence[int]) -> int:
        by_sum = self.moves[-1].after.rules.by_sum
        return sum(numbers) if by_sum else len(numbers)

    @property
    def _given_away(self) -> str:
        """A sentence on what the others gained by stealing this player's misses, if they did."""
        taken = []
        for move in self.moves:
            if isinstance(move.action, Take) and move.before.current.roller == self.seat:
                taken.append(move.action.number)
        if not taken:
            return ""
        return f"Steals of them gave away {counted(self._points_for(taken), 'point')}, too."

    def _what_the_misses_cost(self) -> Iterator[Prompt]:
        """If the player lost, show the missed numbers that were still open at the end.

        A helped game has none, since the tutor crosses off whatever is missed.
        """
        end = self.moves[-1].after
        board = end.boards[self.seat]
        missed: set[int] = set()
        has_false_marks = False
        for move in self._own_moves:
            if isinstance(move.action, Done) and (judged := move.after.current.judged):
                missed.update(judged.missed)
                has_false_marks |= bool(judged.false)
        still_open = sorted(missed - board)
        best_score = max(end.score(seat) for seat in range(end.players))
        margin = best_score - end.score(self.seat)
        if not still_open or not margin:
            return
        points = self._points_for(still_open)
        text = f"{self._name} lost by {margin}. The missed numbers were worth {points}."
        # A false mark might have canceled what was found.
        if points > margin and not has_false_marks:
            text += " Finding those would have won!"
        cells = dict.fromkeys(board, Standing.CROSSED)
        cells |= dict.fromkeys(still_open, Standing.MISSED)
        shown = Prompt(ask=Ask.READ, top=end.rules.top, cells=cells, tip=self._given_away)
        detail = f"{counted(len(still_open), 'number')} stayed open: {listed(still_open)}"
        yield step(text, [detail], shown)


def _a_few_at_a_time(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    for first in range(0, len(numbers), _MOST_IN_A_STEP):
        yield numbers[first : first + _MOST_IN_A_STEP]


def _table(question: CrossOff, cells: dict[int, Standing], tip: str = "") -> Prompt:
    """Return a prompt that shows a roll's dice and board."""
    return Prompt(ask=Ask.READ, dice=question.dice, top=question.top, cells=cells, tip=tip)


def _with_ways(text: str, turn: Turn, numbers: Sequence[int]) -> Prompt:
    """Return a step that shows a way to make each number. A single number has its dice lit."""
    assert turn.judged is not None
    question = turn.question
    ways = [question.ways[number][0] for number in numbers]
    equations = [way.equation for way in ways]
    lines = tuple(Line(equation, Standing.MISSED) for equation in equations)
    lit = dice_used(question.dice, ways[0]) if len(ways) == 1 else ()
    table = _table(question, standings(question, turn.judged))
    shown = replace(table, lit=lit, ways=(Column("Missed", lines),))
    return step(text, equations, shown)
