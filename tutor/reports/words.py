"""A summary's parts in plain words, shared by every format so that they always agree."""

from collections import Counter
from datetime import date
from typing import NamedTuple

import content
from exercises import wording
from exercises.dice import named
from exercises.divisions import CUPS, SEASON_GAMES
from exercises.path import LANDS, STOPS, facts_by_heart
from exercises.phrases import counted, listed, signed
from exercises.questions import CrossOff
from tutor.learner.attempt import Outcome, Response
from tutor.learner.model.mastery import SkillStatus
from tutor.learner.records import Run, describe, like, scored
from tutor.reports.summary import Counts, PeriodSummary, SkillRow

_NAMED_MISSES = 4
_CHARTED_RUNS = 10


def day_name(day: date) -> str:
    """Such as "Mar 2, 2026"."""
    return f"{day:%b} {day.day}, {day.year}"


def title(summary: PeriodSummary) -> str:
    name = summary.learner.name
    return f"{name} (a simulated learner)" if summary.simulated else name


def period(since: date | None) -> str:
    return f"since {day_name(since)}" if since else "all time"


class Buttons(NamedTuple):
    """How someone at the app follows the advice, and ends a focus."""

    to_follow: str
    to_end_focus: str


ON_PAPER = Buttons("", "")
"""A page that may be sent home has no button, and no command either."""


def place(summary: PeriodSummary) -> str:
    """Where the learner is on the path, and how much is behind them."""
    stop = summary.stop
    known = counted(len(summary.known), "fact")
    where = f"{LANDS[stop.land]}, at {stop.name}"
    passed = f"{len(summary.passed)} of {len(STOPS)} stops passed or skipped"
    return f"On the path: {where}. {passed}; {known} known by heart."


def how_far(row: SkillRow) -> tuple[float, str]:
    """How far a skill has come, as a share and in words: facts known, or else stops passed."""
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
    """How some questions went. Rolls are told as numbers found, never as right or wrong."""
    has_rolls = counts.questions > counts.totals
    other_hints = counts.hinted - counts.totals_hinted
    parts = []
    if counts.totals:
        parts.append(f"{counts.totals_correct} of {counts.totals} right")
    if counts.totals_hinted:
        parts.append(f"{counts.totals_hinted} more with a hint")
    if counts.numbers_possible:
        parts.append(f"{counts.numbers_found} of {counts.numbers_possible} found")
    elif has_rolls:
        parts.append("none to find")
    if counts.skipped:
        parts.append(f"{counts.skipped} skipped")
    if counts.false_marks:
        parts.append(counted(counts.false_marks, "false mark"))
    if other_hints:
        more = " more" if counts.totals_hinted else ""
        parts.append(f"hints on {other_hints}{more}")
    return ", ".join(parts)


def asked(response: Response) -> str:
    """The question in short: a roll's dice, or else its arithmetic."""
    question = response.question
    if isinstance(question, CrossOff):
        return named(question.dice)
    return wording.arithmetic(question).removesuffix(" = ?") or question.arithmetic


def answered(response: Response) -> str:
    """What the learner gave: the numbers crossed off, or else each try that they typed."""
    if isinstance(response.question, CrossOff):
        return ", ".join(str(mark.number) for mark in response.marks) or "none"
    typed = ", then ".join(response.typed) or "no answer"
    return "".join(char if char.isprintable() else " " for char in typed)


def verdict(response: Response) -> str:
    """How one question went, such as "it is 56; with a hint"."""
    if isinstance(response.question, CrossOff):
        parts = _verdict_on_a_roll(response)
    elif response.correct:
        parts = ["right"]
    else:
        answer = response.question.answer
        right = signed(answer) if isinstance(answer, int) else wording.answer(response.question)
        parts = [f"it is {right}"]
    if response.hint_level:
        parts.append("with a hint")
    if response.outcome is not Outcome.ANSWERED:
        parts.append(response.outcome.value.replace("-", " "))
    return "; ".join(parts)


def _verdict_on_a_roll(response: Response) -> list[str]:
    judged = response.judged
    parts = [f"{len(judged.found)} of {judged.possible} found"]
    if 0 < len(judged.missed) <= _NAMED_MISSES:
        parts.append(f"missed {listed(judged.missed)}")
    if judged.false:
        parts.append(f"wrongly marked {listed(judged.false)}")
    return parts


def example(response: Response) -> str:
    """A question and how it went, as an example of a mistake."""
    if isinstance(response.question, CrossOff):
        return f"{asked(response)}: {verdict(response)}"
    return f"{asked(response)}: said {answered(response)}; {verdict(response)}"


def run_line(run: Run) -> str:
    return f"{describe(run.challenge)}: {scored(run)}, {day_name(run.day)}"


def latest_alike(summary: PeriodSummary) -> list[Run]:
    """The latest runs with the same setting as the very latest."""
    return like(summary.runs[-1].challenge, summary.runs)[-_CHARTED_RUNS:]


def league_lines(summary: PeriodSummary) -> list[str]:
    """The season so far, and any cups. There are no lines until a league game has been played."""
    league = summary.league
    season = league.season
    if not (season.games or league.past):
        return []
    points = counted(season.points, "point")
    so_far = f"{points} from {len(season.games)} of {SEASON_GAMES} games"
    lines = [f"{league.division.title}. Season {season.number} so far: {so_far}."]
    cups = Counter(past.cup for past in league.past if past.cup)
    won = [f"{cups[metal]} {metal}" for metal in CUPS if cups[metal]]
    if won:
        lines.append(f"Cups: {listed(won)}.")
    return lines


def game_lines(summary: PeriodSummary) -> list[str]:
    games = content.table("games")
    lines = []
    for key, (played, won, drawn) in summary.games.items():
        line = f"{games[key]['title']}: {played} played, {won} won"
        if drawn:
            line += f", {counted(drawn, 'draw')}"
        lines.append(line)
    return lines
