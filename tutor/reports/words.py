"""A summary's parts in plain words, shared by every format so that they always agree."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import content
from exercises import wording
from exercises.dice import named
from exercises.divisions import CUPS, SEASON_GAMES
from exercises.path import LANDS, STOPS, facts_by_heart
from exercises.phrases import counted, listed, signed
from exercises.questions import CrossOff
from tutor.learner.attempt import Outcome, Response
from tutor.learner.claim import Claim
from tutor.learner.model.mastery import SkillStatus
from tutor.learner.records import Run, describe, like, scored
from tutor.reports.assigned import AssignmentState
from tutor.reports.commands import as_command
from tutor.reports.finding import Kind, Span
from tutor.reports.good_news import gaps_closed
from tutor.reports.parts import Words
from tutor.reports.sentences import Found
from tutor.reports.set_aside import SetAsideLately
from tutor.reports.summary import Counts, SkillRow, Summary

_NAMED_MISSES = 4
_CHARTED_RUNS = 10
_TOLD = 2
_NEWS_DAYS = 14


def day_name(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def title(summary: Summary) -> str:
    return summary.learner.name + (" (a simulated learner)" if summary.simulated else "")


def period(since: date | None) -> str:
    return f"since {day_name(since)}" if since else "all time"


class Buttons(NamedTuple):
    """How someone at the app follows the advice, and ends a focus."""

    to_follow: str
    to_end_focus: str


ON_PAPER = Buttons("", "")
"""A page that may be sent home has no button, and no command either."""


@dataclass(frozen=True)
class Amount(Claim):
    """How much practice a period had."""

    name: str
    since: date | None
    today: date
    days: int
    questions: int
    minutes: int
    has_ever: bool

    @property
    def words(self) -> str:
        when = f" {period(self.since)}" if self.since else ""
        if not self.questions:
            return f"{self.name} has not practiced{when if when and self.has_ever else ' yet'}."
        amount = f"{counted(self.questions, 'question')} in {counted(self.minutes, 'minute')}"
        return f"{self.name} practiced on {counted(self.days, 'day')}{when}: {amount}."


def _amount(summary: Summary) -> Words:
    amount = Amount(
        name=summary.learner.name,
        since=summary.since,
        today=summary.today,
        days=len(summary.days),
        questions=summary.overall.questions,
        minutes=summary.practice[1],
        has_ever=bool(summary.mastery.seconds_by_day),
    )
    return Words.of(amount)


def _advice(summary: Summary, buttons: Buttons | None) -> Words:
    advice = summary.advice
    if buttons is ON_PAPER:
        return Words(" ".join(advice.sentences[:-1]), "advice", claim=advice.claim)
    if buttons:
        text = "\n".join(advice.sentences) + f": {buttons.to_follow}"
        return Words(text, "advice", claim=advice.claim)
    return Words(f"{advice.text}:", "advice", advice.act.command(summary.learner), advice.claim)


def sentences(summary: Summary, buttons: Buttons | None = None) -> list[Words]:
    """What was found, what to do about it, and how much practice that rests on."""
    advice = _advice(summary, buttons)
    if not summary.overall.questions:
        return [_amount(summary), advice]
    name = summary.learner.name
    first, *others = (Words.of(Found(name, group)) for group in summary.groups[:_TOLD])
    things = summary.set_aside
    aside = [Words.of(SetAsideLately(summary.today, things))] if things else []
    if summary.findings[0].kind is Kind.ALL_WELL:
        # Nothing is said to be all well beside something that is not.
        if aside:
            return [*aside, advice, _amount(summary)]
        if summary.week.headline.is_a_concern:
            return [Words.of(summary.week.headline), advice, _amount(summary)]
    return [first, advice, *others, *aside, _amount(summary)]


def remarks(summary: Summary, buttons: Buttons | None = None) -> list[Words]:
    """What follows the summary: good news, the assignment, and anything odd."""
    said = list(map(Words.of, _good_news(summary)[:_TOLD]))
    if summary.assigned:
        said.append(Words.of(AssignmentState(summary.assigned, summary.today)))
    if summary.has_focus and buttons is None:
        command = as_command("assign", "--clear", "--learner", summary.learner.name)
        said.append(Words("To end that focus:", command=command))
    elif summary.has_focus and buttons and buttons is not ON_PAPER:
        said.append(Words(f"To end that focus: {buttons.to_end_focus}"))
    if days := summary.future_days:
        left_out = "It is not in this period." if summary.since else "Findings leave it out."
        wrong = f"Some practice is dated {day_name(days[0])}, so a clock was wrong."
        said.append(Words(f"{wrong} {left_out}"))
    return said


def _good_news(summary: Summary) -> list[Claim]:
    """The habits that have lately gone, and the gaps that have closed."""
    first = summary.today - timedelta(days=_NEWS_DAYS - 1)
    lately = Span(max(first, summary.since or first), summary.today)
    return [*summary.habits_stopped(lately), *gaps_closed(summary.mastery, lately)]


def place(summary: Summary) -> str:
    stop = summary.stop
    known = counted(len(summary.known), "fact")
    where = f"{LANDS[stop.land]}, at {stop.name}"
    passed = f"{len(summary.passed)} of {len(STOPS)} stops passed or skipped"
    return f"On the path: {where}. {passed}; {known} known by heart."


def how_far(row: SkillRow) -> tuple[float, str]:
    """A share, and it in words: of a skill's facts that are known, or else of its stops passed."""
    if facts_by_heart(row.skill.key):
        return row.done / row.of, f"{row.done} of {row.of} known"
    if row.of > 1:
        return row.done / row.of, f"{row.done} of {row.of} stops"
    return row.done, "passed" if row.done else "not passed yet"


def unchecked(row: SkillRow) -> str:
    return f"{row.unchecked} still to check" if row.unchecked else ""


def standing(row: SkillRow) -> str:
    """Only "mastered" is said, since "growing" would read as a trend."""
    return "mastered" if row.stage is SkillStatus.MASTERED else ""


def result(counts: Counts) -> str:
    """Rolls are told as numbers found, never as right or wrong."""
    rolls = counts.questions > counts.totals
    hints = counts.hinted - counts.totals_hinted
    parts = []
    if counts.totals:
        parts.append(f"{counts.totals_correct} of {counts.totals} right")
    if counts.totals_hinted:
        parts.append(f"{counts.totals_hinted} more with a hint")
    if counts.numbers_possible:
        parts.append(f"{counts.numbers_found} of {counts.numbers_possible} found")
    elif rolls:
        parts.append("none to find")
    if counts.skipped:
        parts.append(f"{counts.skipped} skipped")
    if counts.false_marks:
        parts.append(counted(counts.false_marks, "false mark"))
    if hints:
        parts.append(f"hints on {hints} more" if counts.totals_hinted else f"hints on {hints}")
    return ", ".join(parts)


def asked(response: Response) -> str:
    question = response.question
    if isinstance(question, CrossOff):
        return named(question.dice)
    return wording.arithmetic(question).removesuffix(" = ?") or question.arithmetic


def answered(response: Response) -> str:
    if isinstance(response.question, CrossOff):
        return ", ".join(str(mark.number) for mark in response.marks) or "none"
    typed = ", then ".join(response.typed) or "no answer"
    return "".join(char if char.isprintable() else " " for char in typed)


def verdict(response: Response) -> str:
    if isinstance(response.question, CrossOff):
        judged = response.judged
        said = [f"{len(judged.found)} of {judged.possible} found"]
        if 0 < len(judged.missed) <= _NAMED_MISSES:
            said.append(f"missed {listed(judged.missed)}")
        if judged.false:
            said.append(f"wrongly marked {listed(judged.false)}")
    else:
        answer = response.question.answer
        right = signed(answer) if isinstance(answer, int) else wording.answer(response.question)
        said = ["right" if response.correct else f"it is {right}"]
    if response.hint_level:
        said.append("with a hint")
    if response.outcome is not Outcome.ANSWERED:
        said.append(response.outcome.value.replace("-", " "))
    return "; ".join(said)


def example(response: Response) -> str:
    if isinstance(response.question, CrossOff):
        return f"{asked(response)}: {verdict(response)}"
    return f"{asked(response)}: said {answered(response)}; {verdict(response)}"


def run_line(run: Run) -> str:
    return f"{describe(run.challenge)}: {scored(run)}, {day_name(run.day)}"


def latest_alike(summary: Summary) -> list[Run]:
    """The latest runs with the same setting as the very latest."""
    return like(summary.runs[-1].challenge, summary.runs)[-_CHARTED_RUNS:]


def league_lines(summary: Summary) -> list[str]:
    """Nothing, until a league game has been played."""
    league = summary.league
    season = league.season
    if not (season.games or league.past):
        return []
    so_far = f"{counted(season.points, 'point')} from {len(season.games)} of {SEASON_GAMES} games"
    cups = Counter(past.cup for past in league.past if past.cup)
    won = [f"{cups[metal]} {metal}" for metal in CUPS if cups[metal]]
    lines = [f"{league.division.title}. Season {season.number} so far: {so_far}."]
    return [*lines, f"Cups: {listed(won)}."] if won else lines


def game_lines(summary: Summary) -> list[str]:
    titles = content.table("games")
    lines = []
    for key, (played, won, drawn) in summary.games.items():
        draws = f", {counted(drawn, 'draw')}" if drawn else ""
        lines.append(f"{titles[key]['title']}: {played} played, {won} won{draws}")
    return lines
