"""The report as JSON. Other programs rely on these keys: add to them, and change none."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tutor.learner.records import Run
from tutor.reports import words
from tutor.reports.assigned import Assigned
from tutor.reports.finding import Finding, Kind, Span
from tutor.reports.roll_weeks import RollSums
from tutor.reports.summary import Counts, Summary
from tutor.reports.week import Week


def as_json(summaries: Sequence[Summary]) -> str:
    data = [_report(summary) for summary in summaries]
    return (
        json.dumps(data[0] if len(data) == 1 else {"learners": data}, ensure_ascii=False, indent=2)
        + "\n"
    )


def _counts(counts: Counts) -> dict[str, Any]:
    return asdict(counts) | {"seconds": round(counts.seconds), "minutes": counts.minutes}


def _run(run: Run) -> dict[str, Any]:
    return {
        "date": run.day.isoformat(),
        "code": run.challenge.code,
        **{count: run.total(count) for count in ("found", "missed", "false")},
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


def _rolls(week: Span, sums: RollSums) -> dict[str, Any]:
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
        "until": task.until and task.until.isoformat(),
        "set": task.given.date().isoformat(),
        "state": assigned.state,
        "questions_wanted": None if task.challenge else task.size,
        "questions": assigned.questions,
        "went_well": assigned.well,
        "run": assigned.run and _run(assigned.run),
    }


def _report(summary: Summary) -> dict[str, Any]:
    games = summary.games.values()
    return {
        "learner": summary.learner.name,
        "simulated": summary.simulated,
        "since": summary.since and summary.since.isoformat(),
        "week": _week(summary.week),
        "rolls_by_week": [_rolls(*week) for week in summary.rolls_by_week.items()],
        "summary": list(map(str, words.sentences(summary))),
        "findings": list(map(_finding, summary.findings)),
        "advice": {
            "text": summary.advice.text,
            "command": summary.advice.act.command(summary.learner),
        },
        "set_aside": [
            {"about": aside.key, "rests_until": aside.until and aside.until.isoformat()}
            for aside in summary.set_aside
        ],
        "remarks": list(map(str, words.remarks(summary))),
        "assignment": summary.assigned and _assigned(summary.assigned),
        "earlier_assignments": list(map(_assigned, summary.past_work)),
        "known_by_day": {day.isoformat(): count for day, count in summary.known_over_time},
        "rating_by_day": {day.isoformat(): figures for day, figures in summary.rating_over_time},
        **_counts(summary.overall),
        "minutes": summary.practice[1],
        "days_in_a_row": summary.mastery.days_in_a_row(summary.today),
        "days": [
            {"date": day.isoformat(), **_counts(figures)} for day, figures in summary.days.items()
        ],
        "needs_practice": summary.mastery.needs_practice,
        "known": summary.known,
        "newly_right": summary.newly_known,
        "path": {"stop": summary.stop.key, "passed": [stop.key for stop in summary.passed]},
        "skills": {
            row.skill.key: {
                "standing": row.stage.value,
                "level": round(row.level, 3),
                "not_checked_yet": row.unchecked,
                "trend": row.trend and row.trend.direction,
                "codes": row.skill.codes,
                **_counts(row.counts),
            }
            for row in summary.standings
        },
        "facts": {
            grid.key: {fact: grasp.key for fact, grasp in grid.cells.items()}
            for grid in summary.all_grids
        },
        "ways": {
            kind.value: {"found": found, "possible": of}
            for kind, (found, of) in summary.ways.items()
        },
        "mistakes": [
            {"kind": slip.kind, "count": slip.count, "example": words.example(slip.example)}
            for slip in summary.slips
        ],
        "drills": {"runs": list(map(_run, summary.runs)), "bests": list(map(_run, summary.bests))},
        "games": {
            "finished": sum(finished for finished, _, _ in games),
            "won": sum(won for _, won, _ in games),
        },
        "league": {
            "division": summary.league.division.number,
            "games": len(summary.league.season.games),
            "points": summary.league.season.points,
        },
    }
