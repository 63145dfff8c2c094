"""The paragraphs that open the details of a report: the findings, the advice and some remarks."""

from dataclasses import dataclass
from datetime import date, timedelta

from exercises.phrases import counted
from tutor.learner.claim import Claim
from tutor.reports.assigned import AssignmentState
from tutor.reports.commands import as_command
from tutor.reports.finding import DaySpan, Kind
from tutor.reports.good_news import gaps_closed
from tutor.reports.parts import Words
from tutor.reports.sentences import Found
from tutor.reports.set_aside import SetAsideLately
from tutor.reports.summary import PeriodSummary
from tutor.reports.words import ON_PAPER, Buttons, day_name, period

_MOST_TOLD = 2
"""At most this many groups of findings are told, and as many pieces of good news."""
_NEWS_DAYS = 14


@dataclass(frozen=True)
class Amount(Claim):
    """How much the app was used in a period. Days of skips or guesses count here too."""

    name: str
    since: date | None
    today: date
    days: int
    questions: int
    minutes: int
    has_ever: bool
    """Whether the learner has practiced at any time."""

    @property
    def words(self) -> str:
        when = f" {period(self.since)}" if self.since else ""
        if self.questions:
            days = counted(self.days, "day")
            questions = counted(self.questions, "question")
            minutes = counted(self.minutes, "minute")
            return f"{self.name} used the app on {days}{when}: {questions} in {minutes}."
        if self.since and self.has_ever:
            return f"{self.name} has not practiced{when}."
        return f"{self.name} has not practiced yet."


def paragraphs(summary: PeriodSummary, buttons: Buttons | None = None) -> list[Words]:
    """What was found, what to do about it, and how much practice that rests on."""
    advice = _advice(summary, buttons)
    amount = _amount(summary)
    if not summary.overall.questions:
        return [amount, advice]
    name = summary.learner.name
    first, *others = [Words.of(Found(name, group)) for group in summary.groups[:_MOST_TOLD]]
    set_aside = []
    if summary.set_aside:
        set_aside.append(Words.of(SetAsideLately(summary.today, summary.set_aside)))
    if summary.findings[0].kind is Kind.ALL_WELL:
        # Never say "all is well" beside a trouble. Lead with the trouble instead.
        if set_aside:
            return [*set_aside, advice, amount]
        headline = summary.week.headline
        if headline.is_a_concern:
            return [Words.of(headline), advice, amount]
    return [first, advice, *others, *set_aside, amount]


def _amount(summary: PeriodSummary) -> Words:
    amount = Amount(
        name=summary.learner.name,
        since=summary.since,
        today=summary.today,
        days=len(summary.days),
        questions=summary.overall.questions,
        minutes=summary.practice.minutes,
        has_ever=bool(summary.mastery.seconds_by_day),
    )
    return Words.of(amount)


def _advice(summary: PeriodSummary, buttons: Buttons | None) -> Words:
    """The advice, ending in a button or else a command. On paper, it ends before the act."""
    advice = summary.advice
    command = ""
    if buttons is ON_PAPER:
        text = " ".join(advice.sentences[:-1])
    elif buttons:
        text = "\n".join(advice.sentences) + f": {buttons.to_follow}"
    else:
        text = f"{advice.text}:"
        command = advice.act.command(summary.learner)
    return Words(text, "advice", command, advice.claim)


def remarks(summary: PeriodSummary, buttons: Buttons | None = None) -> list[Words]:
    """What follows those paragraphs: good news, the assignment, and anything odd."""
    news = _good_news(summary)[:_MOST_TOLD]
    notes = [Words.of(claim) for claim in news]
    if summary.assigned:
        notes.append(Words.of(AssignmentState(summary.assigned, summary.today)))
    if summary.has_focus and buttons is not ON_PAPER:
        notes.append(_how_to_end_focus(summary, buttons))
    if summary.future_days:
        notes.append(_wrong_clock(summary))
    return notes


def _good_news(summary: PeriodSummary) -> list[Claim]:
    """The habits that have lately stopped, and the gaps that have lately closed."""
    first_day = summary.today - timedelta(days=_NEWS_DAYS - 1)
    if summary.since:
        first_day = max(first_day, summary.since)
    lately = DaySpan(first_day, summary.today)
    return [*summary.habits_stopped(lately), *gaps_closed(summary.mastery, lately)]


def _how_to_end_focus(summary: PeriodSummary, buttons: Buttons | None) -> Words:
    if buttons:
        return Words(f"To end that focus: {buttons.to_end_focus}")
    command = as_command("assign", "--clear", "--learner", summary.learner.name)
    return Words("To end that focus:", command=command)


def _wrong_clock(summary: PeriodSummary) -> Words:
    day = day_name(summary.future_days[0])
    left_out = "It is not in this period." if summary.since else "Findings leave it out."
    return Words(f"Some practice is dated {day}, so a clock was wrong. {left_out}")
