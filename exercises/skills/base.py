"""What a skill must say about itself, and the kinds of skill that most are built on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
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
        fact = cls(name)
        fact.skill = skill
        return fact


class Slip(NamedTuple):
    """A kind of mistake from content/mistakes.toml, the answer it would give, and its working."""

    kind: str
    answer: int
    working: str = ""
    picture: Picture | None = None
    """Of that working, to set beside the right one's."""

    @classmethod
    def summing(cls, kind: str, *terms: int) -> Self:
        fits_frames = (
            len(terms) == 2 and min(terms[0], sum(terms)) > 0 and sum(terms) <= 20 >= terms[0]
        )
        return cls(
            kind,
            sum(terms),
            sum_text(terms),
            TenFrames(terms[0], terms[1]) if fits_frames else None,
        )

    @classmethod
    def taking_black(cls, start: int, taken: int) -> Self:
        """Its working is in words, since a beginner may not have met the minus sign."""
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
        return cls(title, tuple(facts), {"": tuple(facts)})

    def cropped(self, facts: Collection[Fact]) -> "FactGrid":
        """With only these facts, and only the rows and columns that hold some."""
        rows = {
            name: [fact if fact in facts else None for fact in row]
            for name, row in self.rows.items()
        }
        used = [any(column) for column in zip(*rows.values(), strict=True)]
        kept = {name: tuple(compress(row, used)) for name, row in rows.items() if any(row)}
        return self._replace(columns=tuple(compress(self.columns, used)), rows=kept)


@dataclass(frozen=True, eq=False)
class Skill(ABC, Generic[Asked]):
    """The fields are a row of content/skills.toml, which explains them."""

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
        rolls = (self.roll(rng, dice) for _ in range(_MOST_ROLLS))
        if question := next(
            (rolled for rolled in rolls if not kind or kind in self.kinds_of(rolled)), None
        ):
            return question
        raise ContentError("path", [kind], f"is not a kind of {self.key} question")

    def is_full_test(self, question: Asked) -> bool:
        """Whether doing well at it is enough to pass a stop."""
        return True

    def rests_on(self, question: Asked) -> Sequence[Fact]:
        """The facts that a learner should have met before this question."""
        return ()

    def built_on(self, product: Total) -> Asked | None:
        """Its question about a product, if it can keep to chosen times tables."""
        return None

    @abstractmethod
    def in_one_line(self, question: Asked) -> str:
        """The whole question, for someone who cannot see the dice."""

    def sentence(self, question: Asked) -> str:
        """What to do, said beside the dice on screen."""
        return self.asks

    def tip(self, question: Asked) -> str:
        """A quiet reminder of the rule, or of how to type the answer."""
        is_ours = any(die.is_ours for die in question.dice)
        return "Real dice do not go this high. This one is ours, for practice." if is_ours else ""

    def could_ask(self, question: Question) -> bool:
        """Whether a question from outside, such as a saved row, is safe to work with."""
        return len(question.dice) <= _MOST_DICE and all(
            die.kind in STANDARD_DICE.faces and die.value in _FACES for die in question.dice
        )

    def facts(self, dice: DiceSet = STANDARD_DICE) -> Mapping[Fact, Sequence[Total]]:
        """Each fact that is learned by itself, with the questions that ask it."""
        return {}

    def all_facts(self) -> Mapping[Fact, Sequence[Total]]:
        """With those that are asked only on the path, or when they are asked for."""
        return self.facts()

    def fact_of(self, question: Asked) -> Fact | None:
        return None

    def facts_within(self, question: Asked) -> Sequence[Fact]:
        """The facts that are steps of a longer question."""
        return ()

    def grid(self) -> FactGrid | None:
        return None


class WorkedSkill(Skill[Asked]):
    """A skill whose questions have one answer, which is worked out."""

    @abstractmethod
    def features(self, question: Asked) -> Features: ...

    @abstractmethod
    def strategy(self, question: Asked) -> Strategy:
        """The way a teacher would work it."""

    def slips(self, question: Asked) -> Iterable[Slip]:
        return ()

    @abstractmethod
    def read(self, question: Asked, text: str) -> Given:
        """Raises `Refused` for typing that is no answer at all. See `exercises/verdicts.py`."""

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

    def in_one_line(self, question: Total) -> str:
        return f"{self.line}. {question.equation()}"

    def read(self, question: Total, text: str) -> int:
        return read_total(text, question.equation(signed(question.answer)), question.answer)

    def could_ask(self, question: Question) -> bool:
        return (
            isinstance(question, Total)
            and len(question.terms) in self.term_counts
            and all(term in _TERMS for term in question.terms)
            and super().could_ask(question)
        )


class FactSkill(TotalSkill):
    """A skill whose questions are few enough to be learned one by one."""

    @abstractmethod
    def every_question(self, dice: DiceSet) -> Iterable[Total]: ...

    def fact_terms(self, terms: tuple[int, ...]) -> tuple[int, ...]:
        """By default the order is no matter: 8 × 7 and 7 × 8 are one fact."""
        return tuple(sorted(terms))

    def fact_of(self, question: Total) -> Fact:
        return self._fact(question.terms)

    @cache  # noqa: B019 - a skill lasts as long as the program
    def _fact(self, terms: tuple[int, ...]) -> Fact:
        return Fact.of(self.key, self.operations[0].text(self.fact_terms(terms)))

    def facts(self, dice: DiceSet = STANDARD_DICE) -> Mapping[Fact, Sequence[Total]]:
        return self._facts(dice)

    @cache  # noqa: B019
    def _facts(self, dice: DiceSet) -> Mapping[Fact, Sequence[Total]]:
        return self._by_fact(self.every_question(dice))

    @cache  # noqa: B019
    def all_facts(self) -> Mapping[Fact, Sequence[Total]]:
        return {**self._by_fact(self.extra_questions()), **self.facts()}

    def extra_questions(self) -> Iterable[Total]:
        return ()

    def _by_fact(self, questions: Iterable[Total]) -> dict[Fact, Sequence[Total]]:
        facts: dict[Fact, dict[tuple[int, ...], Total]] = {}
        for question in questions:
            facts.setdefault(self.fact_of(question), {}).setdefault(question.terms, question)
        return {fact: tuple(ways.values()) for fact, ways in facts.items()}

    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        return rng.choice(rng.choice(list(self.facts(dice).values())))

    def make_grid(
        self, title: str, rows: range, columns: range, terms: Callable[[int, int], tuple[int, ...]]
    ) -> FactGrid:
        """A grid, where `terms` gives the terms of the question at a row and a column."""

        def cells(row: int) -> Iterator[Fact | None]:
            facts = (self._fact(terms(row, column)) for column in columns)
            return (fact if fact in self.all_facts() else None for fact in facts)

        return FactGrid(
            title, tuple(map(str, columns)), {str(row): tuple(cells(row)) for row in rows}
        )


def size(amount: float, middling: float) -> float:
    """A feature that is 0 for a middling amount."""
    return log(max(amount, 1) / middling)
