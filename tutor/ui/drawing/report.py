"""The sections of the Progress screen."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial

from tutor.learner.records import describe
from tutor.reports import calendar, words
from tutor.reports.facts import Grasp, Grid
from tutor.reports.findings import Kind
from tutor.reports.sentences import way_name
from tutor.reports.summary import Summary
from tutor.ui.drawing.charts import column, draw_runs
from tutor.ui.drawing.text import (
    Block,
    Span,
    aligned,
    fitted,
    gap,
    meter,
    padded,
    paragraph,
    side_by_side,
    spread,
    width_of,
    wrapped,
)

_GRASP_INKS = {
    Grasp.QUICK: "on-color on good",
    Grasp.RIGHT: "on-color on accent",
    Grasp.NEEDS_PRACTICE: "bold on-color on hint",
    Grasp.TOO_FEW: "muted on cell",
}
_TRENDS = {"improving": ("↑", "good"), "slipping": ("↓", "hint"), "steady": ("→", "ink")}
_WEEKS, _CHART_WIDTH, _CHART_ROWS = 5, 28, 7
_CHEERING = (Kind.ALL_WELL, Kind.IMPROVING)


def _prose(text: str, width: int, ink: str = "") -> Block:
    return [padded([Span(row, ink)], width - 2) for row in wrapped(text, width - 2)]


def _listing(heading: str, lines: Sequence[str], width: int) -> Block:
    body = [line for text in lines for line in _prose(text, width)]
    return [*_prose(heading, width, "bold accent"), *body, []] if lines else []


def draw_overview(summary: Summary, width: int, advice_key: str, end_key: str) -> Block:
    first, advised, *rest = words.sentences(summary, advice_key)
    block = _prose(first, width, "bold good" if summary.groups[0][0].kind in _CHEERING else "bold")
    block += _prose(advised, width, "hint")
    block += [
        line for it in (*rest, *words.remarks(summary, end_key)) for line in _prose(it, width)
    ]
    parts = [_known_chart(summary), *(_grid(it, 3) for it in summary.grids[:1])]
    if width_of((beside := side_by_side([it for it in parts if it], 5) or [[]])[0]) > width:
        beside = parts[-1]
    return [
        *block,
        *_prose(words.place(summary), width, "muted"),
        [],
        *beside,
        [],
        *(_key(width) if summary.grids else []),
    ]


def _known_chart(summary: Summary) -> Block:
    points = summary.known_over_time
    most = max(count for _, count in points)
    if not (most and points[1:]):
        return []
    first, days = points[0][0], (summary.today - points[0][0]).days
    moments = (first + timedelta(days * at / (_CHART_WIDTH - 1)) for at in range(_CHART_WIDTH))
    counts = ([count for day, count in points if day <= moment][-1] for moment in moments)
    bars = side_by_side([column(it / most, _CHART_ROWS, 1, "good") for it in counts], 0)
    ends = spread(
        [Span(f"{first:%b} {first.day}", "muted")], [Span("today", "muted")], _CHART_WIDTH
    )
    return [[Span(f"Facts known: from {points[0][1]} to {points[-1][1]}", "bold")], [], *bars, ends]


def draw_skills(summary: Summary, width: int) -> Block:
    block = []
    for it in summary.standings:
        share, how_far = words.how_far(it)
        said = [Span(f" {how_far:<17}"), Span(f"{words.standing(it):<10}", "good")]
        trend = (
            [Span(f"{_TRENDS[it.trend][0]} {it.trend}", _TRENDS[it.trend][1])] if it.trend else []
        )
        row = [Span(fitted(it.skill.title, 17), "bold"), *meter(share, 10), *said, *trend]
        detail = "  " + " · ".join(filter(None, (words.unchecked(it), words.result(it.counts))))
        block += [padded(row, width - 2), [Span(fitted(detail, width - 2), "muted")]]
    return block or _prose("No practice in this period.", width)


def _grid(grid: Grid, cell_width: int) -> Block:
    """In a narrow grid, the columns from 10 up are headed by their last digit."""
    names = [name if len(name) < cell_width else name[-1] for name in grid.columns]
    block = [
        [Span(grid.title, "bold")],
        [gap(3), Span("".join(it.center(cell_width) for it in names), "muted")],
    ]
    for name, cells in grid.rows:
        spans = [
            Span(it.grasp.value.center(cell_width), _GRASP_INKS[it.grasp])
            if it
            else gap(cell_width)
            for it in cells
        ]
        block.append([Span(f"{name:>2} ", "muted"), *spans])
    return aligned(block)


def _key(width: int) -> Block:
    for sign_width in (3, 1):
        signs = (Span(it.value.center(sign_width), _GRASP_INKS[it]) for it in Grasp)
        pairs = zip(signs, (Span(f" {it.label} ", "muted") for it in Grasp), strict=True)
        if width_of(line := [span for pair in pairs for span in pair]) <= width:
            break
    return [line]


def draw_facts(summary: Summary, width: int) -> Block:
    grids = [line for it in summary.grids for line in ([], *_grid(it, 3 if it.rows[1:] else 4))]
    return [*_key(width), *grids] if grids else _prose("No facts to show yet.", width)


def draw_slips(summary: Summary, width: int) -> Block:
    ways = []
    for kind, (found, of) in summary.ways.items():
        name = Span(fitted(way_name(kind).capitalize(), 30))
        ways.append(padded([name, *meter(found / of, 18), Span(f"  {found} of {of}")], width - 2))
    if false := summary.overall.false_marks:
        ways += _prose(f"False marks: {false}", width)
    block = [*_prose("Cross-offs found", width, "bold accent"), *ways, []] if ways else []
    block += _prose("Mistakes that came back", width, "bold accent")
    for slip in summary.telling_slips:
        block += _prose(f"{slip.name.capitalize()}, {slip.count} times", width)
        block += _prose(f"Latest: {words.example(slip.example)}", width, "muted")
    return block if summary.telling_slips else block + _prose("Nothing stands out so far.", width)


def draw_days(
    summary: Summary, width: int, chosen: date, open_day: Callable[[date], object]
) -> Block:
    latest = calendar.weeks(summary, _WEEKS)
    weeks = latest if latest[0][0][0] <= chosen else calendar.weeks(summary, _WEEKS, chosen)
    block: Block = [[Span("".join(f"{name:^9}" for name in calendar.WEEKDAYS), "muted")]]
    for week in weeks:
        cells = []
        for day, minutes in week:
            ink = "on-color on good" if minutes else "muted on cell"
            texts = [f"{day:%b} {day.day}", f"{minutes} min" if minutes else ""]
            if day == chosen:
                ink, texts[0] = "bold on-color on accent", f"▶{texts[0]}"
            cell = [[Span(f"{text:^8}", ink, partial(open_day, day))] for text in texts]
            cells.append([[gap(8)]] if minutes is None else cell)
        block += [*side_by_side(cells, 1), []]
    counts = summary.days.get(chosen)
    return block + paragraph(
        f"{words.day_name(chosen)}: {words.result(counts) if counts else 'no practice'}",
        width,
        "bold",
    )


def draw_play(summary: Summary, width: int) -> Block:
    block = _listing("Drill bests", list(map(words.run_line, summary.bests)), width)
    if summary.runs:
        latest = words.latest_alike(summary)
        block += _prose(f"Latest runs: {describe(latest[0].challenge)}", width, "bold accent")
        block += [[], *draw_runs(latest, 3), []]
    block += _listing("Games", words.game_lines(summary), width)
    return block or _prose("No drill or game was finished in this period.", width)
