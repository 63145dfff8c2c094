"""The stops on the child's path. Each state has a mark as well as a color."""

from exercises.path import Stop
from tutor.activities.practice.overview import Overview, StopState
from tutor.ui.art.text import Block, Look, Span, centered, side_by_side

_LOOKS = {
    StopState.GOLD: Look("★", "on-color", "hint"),
    StopState.PASSED: Look("✓", "on-color", "good"),
    StopState.HERE: Look("●", "on-color", "accent"),
    StopState.OPEN: Look("○", "ink", "cell"),
    StopState.LATER: Look("·", "muted", "cell"),
}
_PASSED = (StopState.GOLD, StopState.PASSED)
_REACHED = (*_PASSED, StopState.HERE)
_MOST_BEADS = 5
_STOP_WIDTHS = {1: 15, 2: 21}
_BEAD_WIDTHS = {1: 7, 2: 15}
"""Both are by scale. A stop is its bead and the line on either side."""
_LARGE_WIDTH = 110
_LARGE_HEIGHT = 33


def scale_for(width: int, height: int) -> int:
    """Pictures are drawn at scale 2 in a large window, and otherwise at 1."""
    return 2 if width >= _LARGE_WIDTH and height >= _LARGE_HEIGHT else 1


def stop_look(overview: Overview, stop: Stop) -> Look:
    """A game that the child has not reached has a mark of its own."""
    state = overview.stop_state(stop)
    look = _LOOKS[state]
    if stop.game and state not in _REACHED:
        return look._replace(mark="◆")
    return look


def draw_trail(overview: Overview, width: int, scale: int) -> Block:
    """The stops around the current one, as beads on a line."""
    count = min(width // _STOP_WIDTHS[scale], _MOST_BEADS)
    beads = [_bead(overview, stop, scale) for stop in overview.neighbors(count)]
    return side_by_side(beads, 0)


def _bead(overview: Overview, stop: Stop, scale: int) -> Block:
    """Draw one stop over its name. The line through it is solid as far as the child has come."""
    look = stop_look(overview, stop)
    state = overview.stop_state(stop)
    stop_width = _STOP_WIDTHS[scale]
    bead_width = _BEAD_WIDTHS[scale]
    line_width = (stop_width - bead_width) // 2
    solid = Span("━" * line_width, "hint")
    dashed = Span("┄" * line_width, "muted")
    line_in = solid if state in _REACHED else dashed
    line_out = solid if state in _PASSED else dashed
    mark = Span(look.mark.center(bead_width), f"bold {look.style}")
    top = [Span("▄" * (bead_width - 2), look.paper)]
    bottom = [Span("▀" * (bead_width - 2), look.paper)]
    filling = [[Span(" " * bead_width, f"on {look.paper}")]] * (scale - 1)
    name = [Span(stop.title, "bold" if stop is overview.stop else "muted")]
    lines = [top, *filling, [line_in, mark, line_out], *filling, bottom, name]
    return [centered(line, stop_width) for line in lines]
