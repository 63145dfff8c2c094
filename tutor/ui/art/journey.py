"""The map: each land in its own color, with a road through its stops and a rival at the end."""

from collections.abc import Sequence
from itertools import cycle

from rich.cells import cell_len

from exercises.path import LANDS, STOPS, Stop
from tutor.activities.practice.overview import Overview, StopState
from tutor.ui.art.path import stop_look
from tutor.ui.art.pixels import painted
from tutor.ui.art.rivals import draw_rival
from tutor.ui.art.text import (
    Block,
    Look,
    Span,
    aligned,
    centered,
    clickable,
    gap,
    in_groups,
    separated,
    shortened,
    side_by_side,
)

_STOP_WIDTH = 16
_ARROW_WIDTH = 2
_STRIDE = _STOP_WIDTH + _ARROW_WIDTH
"""How far it is from the start of one stop to the start of the next."""
_SCENERY = (
    ("good", "...##.... ..####... .######.. ...##...."),
    ("accent", "......... .##....## #..#..#.. ....##..."),
    ("hint", "....#.... ...###... ..#####.. .#######."),
    ("accent", "....#.... ......... .#######. ....#...."),
    ("cheek", "..#.#.... ...#..... ..#.#..#. ...#...#."),
    ("muted", ".#.#.#... .#####... .##.##... .##.##..."),
    ("pip", "....#.... ..#####.. ...###... ..#...#.."),
)
"""For each land in turn: trees, waves, hills, signposts, flowers, towers and stars."""
_PLACES = {stop: place for place, stop in enumerate(STOPS.values())}


def draw_journey(overview: Overview, chosen: Stop, width: int) -> Block:
    """Draw each land as a skyline, a sign with its name, and a road through its stops."""
    per_row = max((width - 1) // _STRIDE, 1)
    land_width = per_row * _STRIDE - _ARROW_WIDTH
    lines = []
    for (land, title), (ink, scenery) in zip(LANDS.items(), cycle(_SCENERY)):
        stops = [stop for stop in STOPS.values() if stop.land == land]
        passed = sum(stop.key in overview.earned.passed for stop in stops)
        sign = f"{title}   {passed} of {len(stops)}".center(land_width)
        drawn_stops = [_stop(overview, stop, stop is chosen) for stop in stops]
        lines += _skyline(scenery, land_width, ink)
        lines.append([Span(sign, f"bold on-color on {ink}")])
        lines += _road(drawn_stops, per_row, ink)
    return aligned(lines)


def _skyline(scenery: str, width: int, ink: str) -> Block:
    """Repeat a small picture all the way across."""
    rows = [(row * width)[:width] for row in scenery.split()]
    return painted(rows, {"#": ink})


def _road(stops: Sequence[Block], per_row: int, ink: str) -> Block:
    """Join the stops by arrows, on a road that winds right, down, and back to the left."""
    lines: Block = []
    for row_number, row in enumerate(in_groups(stops, per_row)):
        if row_number % 2 == 0:
            arrow = "━▶"
            indent = 0
            first_stop_column = 0
        else:
            row.reverse()
            arrow = "◀━"
            indent = (per_row - len(row)) * _STRIDE
            first_stop_column = (per_row - 1) * _STRIDE
        lines.append([gap(first_stop_column + _STOP_WIDTH // 2), Span("▼", ink)])
        link = [[], [Span(arrow, ink)]]
        for line in side_by_side(separated(row, link), 0):
            lines.append([gap(indent), *line])
    return [*lines, []]


def _stop(overview: Overview, stop: Stop, is_chosen: bool) -> Block:
    look = stop_look(overview, stop)
    if stop.rival:
        block = _rival_stop(stop, look, is_chosen)
    else:
        block = _tile(stop.title, _caption(overview, stop), look, is_chosen)
    return clickable(block, f"point({_PLACES[stop]})")


def _rival_stop(stop: Stop, look: Look, is_chosen: bool) -> Block:
    """Draw the rival's face over the stop's mark and name."""
    face = [centered(line, _STOP_WIDTH) for line in draw_rival(stop.rival)]
    sign = f"{look.mark} {stop.title}"
    if is_chosen:
        sign = f"▶{sign}◀"
    return [*face, [Span(sign.center(_STOP_WIDTH), f"bold {look.style}")]]


def _caption(overview: Overview, stop: Stop) -> str:
    """Say "here" at the child's own stop. Any other gives its middle fact as an example."""
    if overview.stop_state(stop) is StopState.HERE:
        return "here"
    if not stop.facts:
        return ""
    return stop.own_facts[len(stop.own_facts) // 2]


def _tile(title: str, caption: str, look: Look, is_chosen: bool) -> Block:
    """Draw a stop's title over its mark and caption."""
    caption = shortened(f"{look.mark} {caption}".strip(), _STOP_WIDTH - 4)
    edge_ink = look.paper
    if is_chosen:
        caption = f"▶ {caption} ◀"
        edge_ink = "ink"
    return [
        [Span("▄" * _STOP_WIDTH, edge_ink)],
        [Span(title.center(_STOP_WIDTH), f"bold {look.style}")],
        [Span(caption.center(_STOP_WIDTH), look.style)],
        [Span("▀" * _STOP_WIDTH, edge_ink)],
    ]


def where_actions_start(block: Block) -> dict[str, tuple[int, int]]:
    """Find the column and row of the first cell that runs each action when it is clicked."""
    starts: dict[str, tuple[int, int]] = {}
    for row, line in enumerate(block):
        column = 0
        for span in line:
            starts.setdefault(span.action, (column, row))
            column += cell_len(span.text)
    return starts
