"""What can lead a week's page. Each is one sentence, and then the counts that it rests on."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from exercises.path import Stop
from exercises.phrases import counted, listed
from exercises.skills import SKILLS
from tutor.learner.claim import Claim
from tutor.reports import plain_words
from tutor.reports.finding import Count, Finding, Kind, short_day
from tutor.reports.sentences import found_or_right
from tutor.reports.week_figures import FactsKnown, NumbersFound, Practiced, WentBadly


@dataclass(frozen=True)
class Headline(Claim):
    """A `sentence` about the learner who is called `name`, and the `evidence` for it."""

    name: str
    is_a_concern: ClassVar[bool] = False

    @property
    @abstractmethod
    def sentence(self) -> str: ...

    @property
    @abstractmethod
    def evidence(self) -> str: ...

    @property
    def words(self) -> str:
        return f"{self.sentence} {self.evidence}".strip()


# Concerns


@dataclass(frozen=True)
class Concern(Headline):
    """A finding, counted over this week. A few tables or facts can share it."""

    findings: Sequence[Finding]
    last_week: Finding | None
    """The first finding as counted over the week before, if it was asked about then."""
    is_a_concern = True

    @property
    def sentence(self) -> str:
        name = self.name
        first = self.findings[0]
        subject = self._subject
        if first.quick_seconds:
            return f"{name} is right but slow at {subject}."
        match first.kind:
            case Kind.SKIPPING:
                return f"{name} is skipping many questions."
            case Kind.GUESSING:
                return f"{name} seems to be guessing."
            case Kind.LEANS_ON_HINTS:
                return f"{name} is leaning on hints."
            case Kind.RECURRING_MISTAKE:
                return f"{name} keeps {plain_words.of_mistake(first.about)}."
            case Kind.WEAK_WAY:
                return f"{name} keeps missing {subject}."
            case Kind.TOO_SOON:
                return f"{name} may need help with {subject}."
        return f"{name} needs help with {subject}."

    @property
    def _subject(self) -> str:
        first = self.findings[0]
        if first.kind is Kind.WEAK_FACT:
            return listed(finding.about for finding in self.findings)
        if len(self.findings) > 1:
            tables = sorted(finding.table for finding in self.findings)
            return f"the {listed(tables)} times tables"
        return plain_words.subject_of(first)

    @property
    def evidence(self) -> str:
        first = self.findings[0]
        if len(self.findings) > 1:
            in_order = sorted(self.findings, key=lambda finding: finding.table)
            counts = [f"{finding.count} for {_short_name(finding)}" for finding in in_order]
            return f"Right without a hint this week: {listed(counts)}."
        text = f"This week {self._figures}."
        if self.last_week:
            text += f" Last week it was {_bare_figures(self.last_week)}."
        if first.quick_seconds:
            text += f" By heart, it takes at most {first.quick_seconds:.0f}."
        if first.kind is Kind.RECURRING_MISTAKE:
            text += f" For example, {self.name} {first.example}."
        return text

    @property
    def _figures(self) -> str:
        """The first finding's figures, in words that can follow "This week"."""
        first = self.findings[0]
        count = first.count
        if first.quick_seconds:
            return f"a right answer took about {first.seconds:.0f} seconds"
        match first.kind:
            case Kind.SKIPPING:
                return f"{count} questions were skipped"
            case Kind.GUESSING if first.is_of_rolls:
                rolls = counted(count.of, "roll")
                return (
                    f"{self.name} marked {count.part} numbers that the dice cannot make, in {rolls}"
                )
            case Kind.GUESSING:
                return f"{count} answers were wrong, and too quick to have been worked out"
            case Kind.LEANS_ON_HINTS:
                return f"{count} questions had a hint"
            case Kind.RECURRING_MISTAKE:
                return f"that mistake was in {count} {_answers_in(first.skill)}"
        if first.is_of_rolls:
            return f"{self.name} found {count} such numbers"
        skipped = f", and skipped {first.skipped}" if first.skipped else ""
        return f"{self.name} got {count} of those right without a hint{skipped}"


def _bare_figures(finding: Finding) -> str:
    """A finding's figures alone, to follow a sentence that says what they are."""
    if finding.quick_seconds:
        return f"about {finding.seconds:.0f}"
    if finding.kind is Kind.GUESSING and finding.is_of_rolls:
        return f"{finding.count.part} in {finding.count.of}"
    return str(finding.count)


def _answers_in(key: str) -> str:
    """What to call a skill's answers, after a count of them."""
    skill = SKILLS[key]
    return "rolls" if skill.uses_board else f"answers in {skill.in_plain_words}"


def _short_name(finding: Finding) -> str:
    return f"the {finding.table}s" if finding.table else finding.about


@dataclass(frozen=True)
class Change(Headline):
    """A fall or a rise that runs up into this week."""

    finding: Finding

    @property
    def is_a_concern(self) -> bool:  # type: ignore[override]
        return self.finding.is_a_concern

    @property
    def sentence(self) -> str:
        how = "getting more wrong at" if self.is_a_concern else "getting better at"
        # Use the skill's usual example, since the finding's own is a fact that was missed.
        subject = plain_words.subject_of(self.finding.but(example=""))
        return f"{self.name} is {how} {subject}."

    @property
    def evidence(self) -> str:
        now = self.finding.count
        before = self.finding.earlier
        assert before is not None
        start = f"{before.share:.0%} {found_or_right(self.finding)} ({before}, {before.span.name})"
        end = f"{now.share:.0%} ({now}, {now.span.name})"
        return f"It went from {start} to {end}."


@dataclass(frozen=True)
class Stuck(Headline):
    """One thing was set aside. `count` says how many of this week's tries at it went well."""

    went_badly: WentBadly
    count: Count
    is_a_concern = True

    @property
    def sentence(self) -> str:
        first = self.went_badly.things[0]
        return f"{self.name} is stuck on {plain_words.of_key(first.key)}."

    @property
    def evidence(self) -> str:
        this_week = f"This week {self.count} tries at it went well."
        return f"{this_week} {self.went_badly.what_follows}"


@dataclass(frozen=True)
class SomeSkips(Headline):
    """More than a few of the week's questions were skipped, though not most."""

    count: Count
    is_a_concern = True

    @property
    def sentence(self) -> str:
        return f"{self.name} skipped some questions."

    @property
    def evidence(self) -> str:
        return f"This week it was {self.count}."


# Good news


@dataclass(frozen=True)
class Stopped(Headline):
    """A habit that was rechecked, and stayed away."""

    before: Finding
    """The habit, counted over the week in which it last showed."""
    since: Count
    """The same count over the days since then."""

    @property
    def sentence(self) -> str:
        return f"{self.name} has stopped {plain_words.of_mistake(self.before.about)}."

    @property
    def evidence(self) -> str:
        count = self.before.count
        last_seen = short_day(count.span.last)
        answers = _answers_in(self.before.skill)
        before = f"In the week to {last_seen}, that mistake was in {count} {answers}."
        return f"{before} It has been in {self.since} since."


@dataclass(frozen=True)
class GotTheHang(Headline):
    """A stop that was often missed, and went well this week."""

    stop: Stop
    before: Count
    now: Count

    @property
    def sentence(self) -> str:
        return f"{self.name} has got the hang of {plain_words.of_stop(self.stop)}."

    @property
    def evidence(self) -> str:
        return f"This week {self.now} were right. In the two weeks before, {self.before} were."


@dataclass(frozen=True)
class BetterAtRolls(Headline):
    """Surely more numbers were found. The page has those figures, so this needs no evidence."""

    numbers: NumbersFound

    @property
    def sentence(self) -> str:
        return f"{self.name} is finding more of the numbers in the game 13 Up."

    @property
    def evidence(self) -> str:
        return ""


@dataclass(frozen=True)
class MoreFacts(Headline):
    """More facts are known by heart than before. `newest` are those learned this week."""

    known: FactsKnown
    newest: Sequence[str]

    @property
    def sentence(self) -> str:
        if self.known.before is None:
            facts = counted(self.known.count, "fact")
            return f"{self.name} has made a start, with {facts} by heart."
        gain = counted(self.known.count - self.known.before, "more fact")
        return f"{self.name} has {gain} by heart."

    @property
    def evidence(self) -> str:
        gain = self.known.count - (self.known.before or 0)
        named = self.newest[: min(gain, 3)]
        return f"The newest: {listed(named)}." if named else ""


@dataclass(frozen=True)
class NoTrouble(Headline):
    """A week with nothing to remark on."""

    practiced: Practiced
    is_enough: bool
    """Whether there were enough answers of their own to tell."""
    had_trouble: bool
    """Whether the details tell of a trouble that this week's answers did not show."""

    @property
    def sentence(self) -> str:
        if self.is_enough:
            return f"{self.name} did fine this week: no trouble stands out."
        if self.practiced.days_before is None:
            return f"{self.name} has made a start."
        return f"{self.name} did only a little practice this week."

    @property
    def evidence(self) -> str:
        sentences = []
        if not self.is_enough:
            sentences.append("There are too few answers to say how it is going.")
        if self.had_trouble:
            sentences.append("The details tell of a trouble that this week's answers did not show.")
        return " ".join(sentences)


@dataclass(frozen=True)
class Away(Headline):
    """No question was answered this week."""

    today: date
    last_day: date | None

    @property
    def sentence(self) -> str:
        if self.last_day is None:
            return f"{self.name} has not practiced yet."
        return f"{self.name} did not practice this week."

    @property
    def evidence(self) -> str:
        if self.last_day is None:
            return "Ten minutes on a few days will show how it is going."
        last_time = short_day(self.last_day)
        return f"The last time was {last_time}. Ten minutes in the app will get it going again."
