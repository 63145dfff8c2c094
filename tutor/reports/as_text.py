"""The report as plain text."""

from collections.abc import Iterator

from exercises.phrases import listed
from tutor.reports import words
from tutor.reports.facts import Grasp, Grid
from tutor.reports.sentences import way_name
from tutor.reports.summary import Summary

_LATEST_DAYS, _LATEST_RUNS, _MOST_FACTS, _POINTS = 14, 5, 12, 4


def as_text(summary: Summary) -> str:
    return "\n".join(line.rstrip() for line in _report(summary)) + "\n"


def _report(summary: Summary) -> Iterator[str]:
    yield f"{words.title(summary)}, {words.period(summary.since)}\n"
    yield from words.sentences(summary)
    yield from words.remarks(summary)
    if summary.mastery.total.asked:
        yield words.place(summary)
    history = summary.known_over_time
    points = (
        history[:: -max(len(history) // _POINTS, 1)][::-1] if any(it for _, it in history) else []
    )
    facts = [line for grid in summary.grids for line in _grid(grid)]
    weak = summary.mastery.needs_practice[:_MOST_FACTS]
    sections = {
        "Facts known": [", ".join(f"{day:%b} {day.day}: {it}" for day, it in points)]
        * (len(points) > 1),
        "Skills": [
            f"{it.skill.title:<17}{words.how_far(it)[1]:<17}"
            + "; ".join(
                filter(
                    None,
                    (words.unchecked(it), words.result(it.counts), words.standing(it), it.trend),
                )
            )
            for it in summary.standings
        ],
        "Needs practice": [listed(weak)] if weak else [],
        f"Facts ({', '.join(f'{it.value} {it.label}' for it in Grasp)})": facts,
        "Cross-offs found": [
            f"{way_name(kind)}: {found} of {of}" for kind, (found, of) in summary.ways.items()
        ]
        + [f"false marks: {summary.overall.false_marks}"] * bool(summary.overall.false_marks),
        "Mistakes that came back": [
            f"{it.name}, {it.count} times. Latest: {words.example(it.example)}"
            for it in summary.telling_slips
        ],
        "Latest days": [
            f"{words.day_name(day):<13}{it.minutes:>3} min  {words.result(it)}"
            for day, it in list(summary.days.items())[-_LATEST_DAYS:]
        ],
        "Drill bests": list(map(words.run_line, summary.bests)),
        "Latest drills": list(map(words.run_line, summary.runs[-_LATEST_RUNS:])),
        "Games": words.game_lines(summary),
    }
    for heading, lines in sections.items():
        if lines:
            yield f"\n{heading}"
            yield from (f"  {line}" for line in lines)


def _grid(grid: Grid) -> Iterator[str]:
    width = max(map(len, grid.columns)) + 1
    yield grid.title
    yield "  " + "".join(name.rjust(width) for name in grid.columns)
    for name, cells in grid.rows:
        yield name.rjust(2) + "".join((it.grasp.value if it else "").rjust(width) for it in cells)
