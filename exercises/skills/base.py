"""What a skill must say about itself, and the kinds of skill that most are built on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from math import log
from random import Random
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from content import ContentError
from exercises.dice import STANDARD_DICE, DiceSet
from exercises.phrases import signed, sum_text
from exercises.questions import SUM, Operation, Question, Result, Total
from exercises.strategies import Picture, Strategy, TenFrames
from exercises.verdicts import read_total

Asked = TypeVar("Asked", bound=Question)
Given = int | Result | str
"""An answer as it was read: a number, a winner, or some working."""
Features = dict[str, float]
"""What makes a question hard. Each has a weight in content/skills.toml, and one is `size`."""

_MOST_DICE = 9
_FACES = range(1, 21)
_MOST_ROLLS = 1000
_TERMS = range(-1000, 1001)


class Fact(str):
    """A fact's name, such as "7 × 8", which also knows its skill."""

    skill: str

    @classmethod
    @cache
    def of(cls, skill: str, name: str) -> Self:
        """The one shared `Fact` with this skill and name."""
        fact = cls(name)
        fact.skill = skill
        return fact


class Slip(NamedTuple):
    """A kind of mistake from content/mistakes.toml, the answer it would give, and its working."""

    kind: str
    answer: int
    working: str = ""
    picture: Picture | None = None
    """A picture of the wrong working, to show beside that of the right one."""

    @classmethod
    def summing(cls, kind: str, *terms: int) -> Self:
        """The slip of adding up these terms. It has a picture if they fit in two ten-frames."""
        total = sum(terms)
        picture = None
        if len(terms) == 2:
            first, more = terms
            if 0 < first <= 20 and 0 < total <= 20:
                picture = TenFrames(first, more)
        return cls(kind, total, sum_text(terms), picture)

    @classmethod
    def taking_black(cls, start: int, taken: int) -> Self:
        """The slip of taking a black die away, in words since a beginner may not know the sign."""
        slip = cls.summing("subtracted-black", start, -taken)
        return slip._replace(working=f"{start} take away {taken}")


class FactGrid(NamedTuple):
    """A skill's facts, laid out for a report. None is a place that the dice never ask."""

    title: str
    columns: tuple[str, ...]
    rows: Mapping[str, tuple[Fact | None, ...]]
    reading: str = ""
    """How to read it, for a child, where that is not plain."""

    @classmethod
    def strip(cls, title: str, facts: Sequence[Fact]) -> Self:
        """A grid of one row, in which each fact heads its own column."""
        return cls(title, tuple(facts), {"": tuple(facts)})

    def cropped(self, facts: Collection[Fact]) -> "FactGrid":
        """The grid with only these facts, and only the rows and columns that hold some."""
        rows = {}
        for name, row in self.rows.items():
            rows[name] = [fact if fact in facts else None for fact in row]
        is_column_used = [any(column) for column in zip(*rows.values(), strict=True)]
        kept_columns = tuple(compress(self.columns, is_column_used))
        kept_rows = {}
        for name, cells in rows.items():
            if any(cells):
                kept_rows[name] = tuple(compress(cells, is_column_used))
        return self._replace(columns=kept_columns, rows=kept_rows)


@dataclass(frozen=True, eq=False)
class Skill(ABC, Generic[Asked]):
    """One thing to practice. Its fields are a row of content/skills.toml, which explains them."""

    key: str
    title: str
    example: str
    codes: list[str]
    in_plain_words: str
    plain_example: str = ""
    asks: str = ""
    line: str = ""
    together: str = "Make up a few like it at the table, and ask how they got each answer."
    grade: int | None = None
    builds_on: str = ""
    board: int | None = None
    weights: Mapping[str, float] = field(default_factory=dict)

    uses_board: ClassVar[bool] = False
    """Whether it is answered with marks on a board, not with a total."""
    operations: ClassVar[Sequence[Operation]] = ()
    has_rules_with_one_answer: ClassVar[bool] = False
    """Whether a wrong rule may give the same number every time, as "adding 0 makes 0" does."""

    @abstractmethod
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Asked:
        """A question from a fair roll."""

    def kinds_of(self, question: Asked) -> Sequence[str]:
        """The kinds that a question is of, where stops on the path tell some apart."""
        return ()

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> Asked:
        """Roll until a question is of this kind. If `kind` is empty, any question will do."""
        for _ in range(_MOST_ROLLS):
            question = self.roll(rng, dice)
            if not kind or kind in self.kinds_of(question):
                return question
        raise ContentError("path", [kind], f"is not a kind of {self.key} question")

    def is_full_test(self, question: Asked) -> bool:
        """Whether doing well at this question is enough to pass a stop."""
        return True

    def rests_on(self, question: Asked) -> Sequence[Fact]:
        """The facts that a learner should have met before this question."""
        return ()

    def built_on(self, product: Total) -> Asked | None:
        """This skill's question about a given product, so that it can keep to chosen tables.

        It is None for a skill that cannot.
        """
        return None

    @abstractmethod
    def in_one_line(self, question: Asked) -> str:
        """The whole question, for someone who cannot see the dice."""

    def sentence(self, question: Asked) -> str:
        """What to do, said beside the dice on screen."""
        return self.asks

    def tip(self, question: Asked) -> str:
        """A quiet reminder of the rule, or of how to type the answer."""
        if any(die.is_ours for die in question.dice):
            return "Real dice do not go this high. This one is made up, for practice."
        return ""

    def could_ask(self, question: Question) -> bool:
        """Whether a question from outside, such as a saved row, is safe to work with."""
        if len(question.dice) > _MOST_DICE:
            return False
        return all(die.kind in STANDARD_DICE.faces and die.value in _FACES for die in question.dice)

    def facts(self, dice: DiceSet = STANDARD_DICE) -> Mapping[Fact, Sequence[Total]]:
        """Each fact that is learned by itself, with the questions that ask it."""
        return {}

    def all_facts(self) -> Mapping[Fact, Sequence[Total]]:
        """Like `facts`, plus those that come up only on the path or when they are asked for."""
        return self.facts()

    def fact_of(self, question: Asked) -> Fact | None:
        """The fact that a question tests, if it tests just one."""
        return None

    def facts_within(self, question: Asked) -> Sequence[Fact]:
        """The facts that are steps of a longer question."""
        return ()

    def grid(self) -> FactGrid | None:
        """The facts laid out for a report, if the skill has any."""
        return None


class WorkedSkill(Skill[Asked]):
    """A skill whose questions have one answer, which is worked out."""

    @abstractmethod
    def features(self, question: Asked) -> Features:
        """What makes the question hard. Each feature has a weight in `content/skills.toml`."""

    @abstractmethod
    def strategy(self, question: Asked) -> Strategy:
        """The way a teacher would work it."""

    def slips(self, question: Asked) -> Iterable[Slip]:
        """The mistakes that are special to this skill, each with the answer that it would give."""
        return ()

    @abstractmethod
    def read(self, question: Asked, text: str) -> Given:
        """The answer that the text gives. Raises `Refused` for typing that is no answer at all.

        See `exercises/verdicts.py` for the rule.
        """

    def symbols(self, question: Asked) -> tuple[str, ...]:
        """What an answer may need besides digits, for a number pad to offer."""
        return ("-",) if "−" in self.in_one_line(question) else ()

    def stars(self, question: Asked, given: Given) -> int:
        """What an answer earns: 0 if it is wrong."""
        return int(given == question.answer)

    def fault(self, question: Asked, given: Given) -> str:
        """What is certainly wrong with an answer, where that can be said."""
        return ""


class TotalSkill(WorkedSkill[Total]):
    """A skill whose answer is a number. Unless it names other `operations`, it is a sum."""

    operations: ClassVar[Sequence[Operation]] = (SUM,)
    term_counts: ClassVar[range] = range(2, 3)
    """How many terms a question may have. A stored one with any other count is taken as damaged."""

    def in_one_line(self, question: Total) -> str:
        return f"{self.line}. {question.equation()}"

    def read(self, question: Total, text: str) -> int:
        fact = question.equation(signed(question.answer))
        return read_total(text, fact, question.answer)

    def could_ask(self, question: Question) -> bool:
        if not isinstance(question, Total) or len(question.terms) not in self.term_counts:
            return False
        has_fair_terms = all(term in _TERMS for term in question.terms)
        return has_fair_terms and super().could_ask(question)


class FactSkill(TotalSkill):
    """A skill whose questions are few enough to be learned one by one."""

    @abstractmethod
    def every_question(self, dice: DiceSet) -> Iterable[Total]:
        """Each question that these dice can ask."""

    def fact_terms(self, terms: tuple[int, ...]) -> tuple[int, ...]:
        """The terms that name a question's fact. By default 8 × 7 and 7 × 8 are one fact."""
        return tuple(sorted(terms))

    def fact_of(self, question: Total) -> Fact:
        return self._fact(question.terms)

    @cache  # noqa: B019 - a skill lasts as long as the program
    def _fact(self, terms: tuple[int, ...]) -> Fact:
        name = self.operations[0].text(self.fact_terms(terms))
        return Fact.of(self.key, name)

    def facts(self, dice: DiceSet = STANDARD_DICE) -> Mapping[Fact, Sequence[Total]]:
        return self._facts(dice)

    @cache  # noqa: B019
    def _facts(self, dice: DiceSet) -> Mapping[Fact, Sequence[Total]]:
        return self._by_fact(self.every_question(dice))

    @cache  # noqa: B019
    def all_facts(self) -> Mapping[Fact, Sequence[Total]]:
        return {**self._by_fact(self.extra_questions()), **self.facts()}

    def extra_questions(self) -> Iterable[Total]:
        """The questions beyond `every_question` that the path or a chosen table may ask."""
        return ()

    def _by_fact(self, questions: Iterable[Total]) -> dict[Fact, Sequence[Total]]:
        """Group questions by their fact. Of those with the same terms, only the first is kept."""
        facts: dict[Fact, dict[tuple[int, ...], Total]] = {}
        for question in questions:
            by_terms = facts.setdefault(self.fact_of(question), {})
            by_terms.setdefault(question.terms, question)
        return {fact: tuple(by_terms.values()) for fact, by_terms in facts.items()}

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        """Any fact with equal chance, and then any of the ways to ask it."""
        ways_to_ask = rng.choice(list(self.facts(dice).values()))
        return rng.choice(ways_to_ask)

    def make_grid(
        self, title: str, rows: range, columns: range, terms: Callable[[int, int], tuple[int, ...]]
    ) -> FactGrid:
        """A grid, where `terms` gives the terms of the question at a row and a column."""

        def cell(row: int, column: int) -> Fact | None:
            fact = self._fact(terms(row, column))
            return fact if fact in self.all_facts() else None

        cells = {}
        for row in rows:
            cells[str(row)] = tuple(cell(row, column) for column in columns)
        headings = tuple(map(str, columns))
        return FactGrid(title, headings, cells)


def size(amount: float, middling: float) -> float:
    """How big an amount is, on a log scale: 0 for a `middling` amount, and negative for less."""
    return log(max(amount, 1) / middling)
