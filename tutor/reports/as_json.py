"""The report as JSON. Other programs rely on these keys: add to them, and change none."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from tutor.learner.records import Run
from tutor.learner.seasons import LeagueStanding
from tutor.reports import lead, words
from tutor.reports.assigned import Assigned
from tutor.reports.facts import Grid
from tutor.reports.finding import DaySpan, Finding, Kind
from tutor.reports.roll_weeks import RollSums
from tutor.reports.set_aside import SetAside
from tutor.reports.summary import Counts, PeriodSummary, RecurringMistake, SkillRow
from tutor.reports.week import Week


def as_json(summaries: Sequence[PeriodSummary]) -> str:
    """One learner's report by itself, or else a list of reports under "learners"."""
    reports = [_report(summary) for summary in summaries]
    if len(reports) == 1:
        return json_text(reports[0])
    return json_text({"learners": reports})


def json_text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _date_or_none(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _counts(counts: Counts) -> dict[str, Any]:
    return asdict(counts) | {"seconds": round(counts.seconds), "minutes": counts.minutes}


def _run(run: Run) -> dict[str, Any]:
    return {
        "date": run.day.isoformat(),
        "code": run.challenge.code,
        "found": run.total("found"),
        "missed": run.total("missed"),
        "false": run.total("false"),
        "share": round(run.share, 3),
        "per_minute": round(run.per_minute, 1),
    }


def _finding(finding: Finding) -> dict[str, Any]:
    evidence: dict[str, float] = {"count": finding.count.part, "of": finding.count.of}
    if finding.kind is Kind.RECURRING_MISTAKE:
        evidence |= {"of": finding.misses, "answers": finding.count.of}
    if finding.is_only_slow:
        evidence["only_slow"] = True
    if finding.earlier:
        evidence["before"] = round(finding.earlier.share, 2)
    if finding.seconds:
        evidence["seconds"] = round(finding.seconds, 2)
    return {
        "kind": finding.kind.value,
        "about": finding.about or None,
        "example": finding.example or None,
        "evidence": evidence,
    }


def _week(week: Week) -> dict[str, Any]:
    return {
        "first_day": week.span.first.isoformat(),
        "last_day": week.span.last.isoformat(),
        "days": len(week.practiced.days),
        "questions": week.practiced.questions,
        "correct": week.practiced.right,
        "headline": week.headline.sentence,
    }


def _rolls(week: DaySpan, sums: RollSums) -> dict[str, Any]:
    return {
        "first_day": week.first.isoformat(),
        "found": sums.found,
        "possible": sums.possible,
        "false": sums.false,
        "seconds": round(sums.seconds, 1),
    }


def _assigned(assigned: Assigned) -> dict[str, Any]:
    task = assigned.assignment
    return {
        "tables": task.tables,
        "skills": task.skills,
        "code": task.challenge and task.challenge.code,
        "until": _date_or_none(task.until),
        "set": task.given.date().isoformat(),
        "state": assigned.state,
        "questions_wanted": None if task.challenge else task.size,
        "questions": assigned.questions,
        "went_well": assigned.well,
        "run": assigned.run and _run(assigned.run),
    }


def _advice(summary: PeriodSummary) -> dict[str, Any]:
    advice = summary.advice
    return {"text": advice.text, "command": advice.act.command(summary.learner)}


def _set_aside(thing: SetAside) -> dict[str, Any]:
    return {"about": thing.key, "rests_until": _date_or_none(thing.until)}


def _by_day(figures: Sequence[tuple[date, int]]) -> dict[str, int]:
    return {day.isoformat(): figure for day, figure in figures}


def _day(day: date, counts: Counts) -> dict[str, Any]:
    return {"date": day.isoformat(), **_counts(counts)}


def _path(summary: PeriodSummary) -> dict[str, Any]:
    passed = [stop.key for stop in summary.passed]
    return {"stop": summary.stop.key, "passed": passed}


def _skill(row: SkillRow) -> dict[str, Any]:
    return {
        "standing": row.stage.value,
        "level": round(row.level, 3),
        "not_checked_yet": row.unchecked,
        "trend": row.trend and row.trend.direction,
        "codes": row.skill.codes,
        **_counts(row.counts),
    }


def _grid(grid: Grid) -> dict[str, str]:
    return {fact: grasp.key for fact, grasp in grid.cells.items()}


def _ways(summary: PeriodSummary) -> dict[str, Any]:
    ways = {}
    for kind, (found, possible) in summary.ways.items():
        ways[kind.value] = {"found": found, "possible": possible}
    return ways


def _mistake(mistake: RecurringMistake) -> dict[str, Any]:
    return {"kind": mistake.kind, "count": mistake.count, "example": words.example(mistake.example)}


def _drills(summary: PeriodSummary) -> dict[str, Any]:
    runs = [_run(run) for run in summary.runs]
    bests = [_run(run) for run in summary.bests]
    return {"runs": runs, "bests": bests}


def _games(summary: PeriodSummary) -> dict[str, Any]:
    tallies = summary.games.values()
    finished = sum(tally.played for tally in tallies)
    won = sum(tally.won for tally in tallies)
    return {"finished": finished, "won": won}


def _league(league: LeagueStanding) -> dict[str, Any]:
    season = league.season
    return {"division": league.division.number, "games": len(season.games), "points": season.points}


def _report(summary: PeriodSummary) -> dict[str, Any]:
    return {
        "learner": summary.learner.name,
        "simulated": summary.simulated,
        "since": _date_or_none(summary.since),
        "week": _week(summary.week),
        "rolls_by_week": [_rolls(week, sums) for week, sums in summary.rolls_by_week.items()],
        "summary": list(map(str, lead.paragraphs(summary))),
        "findings": list(map(_finding, summary.findings)),
        "advice": _advice(summary),
        "set_aside": list(map(_set_aside, summary.set_aside)),
        "remarks": list(map(str, lead.remarks(summary))),
        "assignment": summary.assigned and _assigned(summary.assigned),
        "earlier_assignments": list(map(_assigned, summary.past_work)),
        "known_by_day": _by_day(summary.known_over_time),
        "rating_by_day": _by_day(summary.rating_over_time),
        **_counts(summary.overall),
        "minutes": summary.practice.minutes,
        "days_in_a_row": summary.mastery.days_in_a_row(summary.today),
        "days": [_day(day, counts) for day, counts in summary.days.items()],
        "needs_practice": summary.mastery.needs_practice,
        "known": summary.known,
        "newly_right": summary.newly_known,
        "path": _path(summary),
        "skills": {row.skill.key: _skill(row) for row in summary.standings},
        "facts": {grid.key: _grid(grid) for grid in summary.all_grids},
        "ways": _ways(summary),
        "mistakes": list(map(_mistake, summary.recurring_mistakes)),
        "drills": _drills(summary),
        "games": _games(summary),
        "league": _league(summary.league),
    }
