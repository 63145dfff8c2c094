"""The report as plain text."""

from collections.abc import Iterator, Sequence

from exercises.phrases import listed
from tutor.reports import words
from tutor.reports.facts import Grasp, Grid
from tutor.reports.summary import Summary

_LATEST_DAYS, _LATEST_RUNS, _MOST_FACTS = 14, 5, 12


def as_text(summaries: Sequence[Summary]) -> str:
    lines = _report(summaries[0]) if len(summaries) == 1 else _overview(summaries)
    return "\n".join(line.rstrip() for line in lines) + "\n"


def _overview(summaries: Sequence[Summary]) -> Iterator[str]:
    width = max(len(it.learner.name) for it in summaries) + 2
    yield f"Everyone, {words.period(summaries[0])}"
    yield f"\n{'':<{width}}Days  Minutes  Questions"
    for name, days, minutes, questions, following in map(words.overview_row, summaries):
        yield f"{name:<{width}}{days:>4}{minutes:>9}{questions:>11}  {following}"
    yield "\nFor one learner's whole report, add --learner NAME."


def _report(summary: Summary) -> Iterator[str]:
    yield f"{words.title(summary)}, {words.period(summary)}\n"
    yield from words.sentences(summary)
    if summary.mastery.total.asked:
        yield words.place(summary)
    facts = [line for grid in (*summary.grids, *summary.strips) for line in _grid(grid)]
    weak = summary.mastery.needs_practice[:_MOST_FACTS]
    sections = {
        "Skills": [
            f"{it.skill.title:<15}{words.how_far(it)[1]:<15}{it.stage:<9}{words.direction(it):<10}"
            f"{words.result(it.counts):<20} {', '.join(it.skill.codes)}"
            for it in summary.standings
        ],
        "Needs practice": [listed(weak)] if weak else [],
        f"Facts ({', '.join(f'{it.value} {it.label}' for it in Grasp)})": facts,
        "Cross-offs found": [
            f"{words.way_name(kind)}: {found} of {of}" for kind, (found, of) in summary.ways.items()
        ],
        "Mistakes that came back": [
            f"{it.name}, {it.count} times. Latest: {words.example(it.example)}"
            for it in summary.slips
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
    if set(grid.cells.values()) == {Grasp.TOO_FEW}:
        return
    width = max(map(len, grid.columns)) + 1
    yield grid.title
    yield "  " + "".join(name.rjust(width) for name in grid.columns)
    for name, cells in grid.rows:
        yield name.rjust(2) + "".join((it.grasp.value if it else "").rjust(width) for it in cells)
