"""A summary's parts in plain words, shared by every format so that they always agree."""

from datetime import date

import content
from exercises import wording
from exercises.dice import named
from exercises.path import LANDS, STOPS, facts_by_heart
from exercises.phrases import counted, listed, signed
from exercises.questions import CrossOff
from exercises.skills import SKILLS
from exercises.thirteen_up.solver import WayKind
from tutor.learner.attempt import Outcome, Response
from tutor.learner.records import Run, describe, like, score
from tutor.reports.summary import Counts, SkillRow, Summary

_NAMED_FACTS, _NAMED_MISSES, _CHARTED_RUNS = 3, 4, 10
_WEAK_WAY, _ENOUGH_NUMBERS = 0.7, 6


def day_name(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def title(summary: Summary) -> str:
    return summary.learner.name + (" (a simulated learner)" if summary.simulated else "")


def period(summary: Summary) -> str:
    return f"since {day_name(summary.since)}" if summary.since else "all time"


def sentences(summary: Summary) -> list[str]:
    """How much practice, what got better, and what to work on next."""
    name, overall = summary.learner.name, summary.overall
    when = f" {period(summary)}" if summary.since else ""
    if not overall.questions:
        start = "Ten minutes of Practice, or a game of 13 Up together, is a good start."
        lately = when if when and summary.mastery.seconds_by_day else " yet"
        return [f"{name} has not practiced{lately}.", start]
    amount = f"{counted(overall.questions, 'question')} in {counted(overall.minutes, 'minute')}"
    practiced = f"{name} practiced on {counted(len(summary.days), 'day')}{when}: {amount}."
    return [practiced, _better(summary), _next(summary)]


def _better(summary: Summary) -> str:
    trends = [(it.skill.title, it.trend) for it in summary.standings if it.trend]
    gains = [(it.now - it.before, name, it) for name, it in trends if it.direction == "improving"]
    if gains:
        _, name, best = max(gains, key=lambda gain: gain[0])
        return (
            f"{name} got better: from {best.before:.0%} to {best.now:.0%} "
            "on a fixed set of questions."
        )
    opening = "No skill has clearly changed" if trends else "It is too soon to see a trend"
    if any(it.direction == "slipping" for _, it in trends):
        opening = "No skill has clearly got better"
    if facts := summary.newly_known:
        how_many = counted(len(facts), "more fact is", "more facts are")
        return f"{opening}, but {how_many} known by heart, like {listed(facts[:_NAMED_FACTS])}."
    return f"{opening}."


def _next(summary: Summary) -> str:
    mastery = summary.mastery
    weak = mastery.needs_practice
    shares = {
        kind: found / of for kind, (found, of) in summary.ways.items() if of >= _ENOUGH_NUMBERS
    }
    kind = min(shares, key=shares.__getitem__, default=None)
    if kind and shares[kind] < _WEAK_WAY and len(weak) < 2:
        skill, what = "13-up", f"cross-offs, especially {way_name(kind)}"
    elif weak:
        skill = weak[0].skill
        what = listed([fact for fact in weak if fact.skill == skill][:_NAMED_FACTS])
    else:
        stop = summary.stop
        skill, what = stop.skill, f"the stop {stop.title.rstrip('?')} ({SKILLS[stop.skill].title})"
    return f"Next, work on {what}: play {SKILLS[skill].game}."


def place(summary: Summary) -> str:
    stop, known = summary.stop, counted(len(summary.known), "fact")
    where = f"{LANDS[stop.land]}, at {stop.title.rstrip('?')}"
    passed = f"{len(summary.passed)} of {len(STOPS)} stops passed or skipped"
    return f"On the path: {where}. {passed}; {known} known by heart."


def how_far(row: SkillRow) -> tuple[float, str]:
    """A share, and it in words: of a skill's facts that are known, or else the success expected."""
    if facts := facts_by_heart(row.skill.key):
        return row.known / len(facts), f"{row.known} of {len(facts)} known"
    return row.level, f"{row.level:.0%} likely"


def way_name(kind: WayKind) -> str:
    return str(content.table("hints")["kinds"][kind])


def result(counts: Counts) -> str:
    """Rolls are told as numbers found, never as right or wrong."""
    parts = (
        f"{counts.totals_correct} of {counts.totals} right" if counts.totals else "",
        f"{counts.numbers_found} of {counts.numbers_possible} found"
        if counts.questions > counts.totals
        else "",
    )
    return ", ".join(filter(None, parts))


def direction(standing: SkillRow) -> str:
    return standing.trend.direction if standing.trend else "too soon"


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
            said.append(f"{listed(judged.false)} false")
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
    pace = f"{run.per_minute:.1f} a minute"
    return f"{describe(run.challenge)}: {score(run)} at {pace}, {day_name(run.day)}"


def latest_alike(summary: Summary) -> list[Run]:
    """The latest runs with the same setting as the very latest."""
    return like(summary.runs[-1].challenge, summary.runs)[-_CHARTED_RUNS:]


def game_lines(summary: Summary) -> list[str]:
    titles = content.table("games")
    return [
        f"{titles[key]['title']}: {played} played, {won} won"
        for key, (played, won) in summary.games.items()
    ]


def overview_row(summary: Summary) -> tuple[str, str, str, str, str]:
    """Name, days, minutes, questions and what is next: nothing that ranks the children."""
    overall, name, following = summary.overall, summary.learner.name, sentences(summary)[-1]
    return name, str(len(summary.days)), str(overall.minutes), str(overall.questions), following
