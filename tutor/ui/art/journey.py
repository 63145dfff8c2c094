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
    Span,
    aligned,
    centered,
    clickable,
    gap,
    shortened,
    side_by_side,
)

_STOP_WIDTH = 16
_ROAD = 2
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
    across = max((width - 1) // (_STOP_WIDTH + _ROAD), 1)
    lines = []
    room = across * (_STOP_WIDTH + _ROAD) - _ROAD
    for (land, title), (ink, scenery) in zip(LANDS.items(), cycle(_SCENERY)):
        stops = [stop for stop in STOPS.values() if stop.land == land]
        passed = sum(stop.key in overview.earned.passed for stop in stops)
        skyline = [(row * room)[:room] for row in scenery.split()]
        sign = f"{title}   {passed} of {len(stops)}".center(room)
        lines += [*painted(skyline, {"#": ink}), [Span(sign, f"bold on-color on {ink}")]]
        lines += _road([_stop(overview, stop, stop is chosen) for stop in stops], across, ink)
    return aligned(lines)


def _road(stops: Sequence[Block], across: int, ink: str) -> Block:
    """It winds: to the right, down, and back to the left."""
    lines: Block = []
    for row, first in enumerate(range(0, len(stops), across)):
        some = stops[first : first + across]
        is_rightward = row % 2 == 0
        link = [[], [Span("━▶" if is_rightward else "◀━", ink)]]
        parts = [part for stop in some for part in (link, stop)][1:]
        indent = 0 if is_rightward else (across - len(some)) * (_STOP_WIDTH + _ROAD)
        start = 0 if is_rightward else (across - 1) * (_STOP_WIDTH + _ROAD)
        lines.append([gap(start + _STOP_WIDTH // 2), Span("▼", ink)])
        lines += [
            [gap(indent), *line] for line in side_by_side(parts if is_rightward else parts[::-1], 0)
        ]
    return [*lines, []]


def _stop(overview: Overview, stop: Stop, is_chosen: bool) -> Block:
    """Its name, over its mark and a question like its own."""
    mark, ink, paper = stop_look(overview, stop)
    name = stop.title.center(_STOP_WIDTH)
    like = stop.own_facts[len(stop.own_facts) // 2] if stop.facts else ""
    if overview.stop_state(stop) is StopState.HERE:
        like = "here"
    under = shortened(f"{mark} {like}".strip(), _STOP_WIDTH - 4)
    under = (f"▶ {under} ◀" if is_chosen else under).center(_STOP_WIDTH)
    rows = [[Span(name, f"bold {ink} on {paper}")], [Span(under, f"{ink} on {paper}")]]
    edge = "ink" if is_chosen else paper
    block = [[Span("▄" * _STOP_WIDTH, edge)], *rows, [Span("▀" * _STOP_WIDTH, edge)]]
    if stop.rival:
        sign = f"▶{mark} {stop.title}◀" if is_chosen else f"{mark} {stop.title}"
        face = [centered(line, _STOP_WIDTH) for line in draw_rival(stop.rival)]
        block = [*face, [Span(sign.center(_STOP_WIDTH), f"bold {ink} on {paper}")]]
    return clickable(block, f"point({_PLACES[stop]})")


def where_actions_start(block: Block) -> dict[str, tuple[int, int]]:
    """The column and row of each one's first cell."""
    starts: dict[str, tuple[int, int]] = {}
    for row, line in enumerate(block):
        column = 0
        for span in line:
            starts.setdefault(span.action, (column, row))
            column += cell_len(span.text)
    return starts
