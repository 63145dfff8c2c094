"""The sections of the Progress screen."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from tutor.learner.records import describe
from tutor.reports import calendar, words
from tutor.reports.facts import Grasp, Grid
from tutor.reports.summary import Summary
from tutor.ui.drawing.charts import draw_runs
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
    wrapped,
)

_GRASP_INKS = {
    Grasp.QUICK: "on-color on good",
    Grasp.RIGHT: "on-color on accent",
    Grasp.NEEDS_PRACTICE: "bold on-color on hint",
    Grasp.TOO_FEW: "muted on cell",
}
_TRENDS = {"improving": ("↑", "good"), "slipping": ("↓", "hint"), "steady": ("→", "ink")}
_WEEKS = 5


def _prose(text: str, width: int, ink: str = "") -> Block:
    return [padded([Span(row, ink)], width - 2) for row in wrapped(text, width - 2)]


def _listing(heading: str, lines: Sequence[str], width: int) -> Block:
    body = [line for text in lines for line in _prose(text, width)]
    return [*_prose(heading, width, "bold accent"), *body, []] if lines else []


def draw_overview(summary: Summary, width: int) -> Block:
    said = zip(words.sentences(summary), ("bold", "good", "hint"), strict=False)
    block = [line for sentence, ink in said for line in _prose(sentence, width, ink)]
    block += [*_prose(words.place(summary), width, "muted"), []]
    if summary.standings:
        names = f"{'Skill':<15}{'How far':<33}{'Trend':<12}Standard"
        block.append(padded([Span(names, "muted")], width - 2))
    for it in summary.standings:
        sign, ink = _TRENDS.get(words.direction(it), (" ", "muted"))
        share, how_far = words.how_far(it)
        row = [
            Span(fitted(it.skill.title, 15), "bold"),
            *meter(share, 8),
            Span(f" {how_far:<15}{it.stage:<9}"),
            Span(f"{sign} {words.direction(it):<10}", ink),
            Span(fitted(", ".join(it.skill.codes), width - 62), "muted"),
        ]
        block.append(row)
    return block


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


def _key() -> Block:
    pairs = (
        (Span(f" {it.value} ", _GRASP_INKS[it]), Span(f" {it.label}   ", "muted")) for it in Grasp
    )
    return [[span for pair in pairs for span in pair]]


def draw_times(summary: Summary, width: int) -> Block:
    tables = [line for grid in summary.grids[2:] for line in (*_grid(grid, 3), [])]
    return [
        *_key(),
        [],
        *tables,
        *aligned([line for it in summary.strips for line in _grid(it, 4)]),
    ]


def draw_sums(summary: Summary, width: int) -> Block:
    return [*_key(), *(line for grid in summary.grids[:2] for line in ([], *_grid(grid, 3)))]


def draw_slips(summary: Summary, width: int) -> Block:
    ways = []
    for kind, (found, of) in summary.ways.items():
        name = Span(fitted(words.way_name(kind).capitalize(), 30))
        ways.append(padded([name, *meter(found / of, 18), Span(f"  {found} of {of}")], width - 2))
    block = [*_prose("Cross-offs found", width, "bold accent"), *ways, []] if ways else []
    block += _prose("Mistakes that came back", width, "bold accent")
    for slip in summary.slips:
        block += _prose(f"{slip.name.capitalize()}, {slip.count} times", width)
        block += _prose(f"Latest: {words.example(slip.example)}", width, "muted")
    return block if summary.slips else block + _prose("None so far.", width)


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
    return block or _prose("No drills or games yet.", width)


def draw_everyone(summaries: Sequence[Summary], width: int) -> Block:
    block = [padded([Span(f"{'Days':>32}{'Minutes':>10}{'Questions':>12}", "muted")], width - 2)]
    for name, days, minutes, questions, following in map(words.overview_row, summaries):
        row = [Span(fitted(name, 26), "bold"), Span(f"{days:>6}{minutes:>10}{questions:>12}")]
        block += [padded(row, width - 2), *_prose(following, width, "muted"), []]
    return block
