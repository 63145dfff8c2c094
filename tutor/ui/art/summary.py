"""The end of the day's practice, or of a set."""

from tutor.activities.practice.summary import Summary
from tutor.ui.art import path, prizes
from tutor.ui.art.goal import draw_goal
from tutor.ui.art.text import Block, Span, paragraph, side_by_side, stacked, width_of, wrapped

_WIDEST_WORDS = 60


def draw_summary(summary: Summary, width: int, height: int) -> Block:
    """Pip says what was gained. Below, as far as there is room, are the prize and the path."""
    overview, scale = summary.overview, path.scale_for(width, height)
    pip = path.draw_pip(overview, scale)
    room = min(width - width_of(pip[0]) - 6, _WIDEST_WORDS)
    said = [
        (summary.headline, "bold"),
        *((gain, "bold hint") for gain in summary.gains),
        (" ".join(summary.results), "muted"),
    ]
    lines = [[Span(row, ink)] for text, ink in said for row in wrapped(text, room)]
    top = side_by_side([pip, [[]] * ((len(pip) - len(lines) + 1) // 2) + lines], 4)
    last = paragraph(summary.what_next, width, "bold good" if overview.goal.met else "muted")
    invitation = paragraph(summary.invitation, width, "bold accent") if summary.rival else []
    blocks = [
        top,
        prizes.draw_todays_prize(overview, summary.win, width),
        path.draw_trail(overview, width, scale),
        [*last, *(invitation if overview.goal.met else draw_goal(overview.goal))],
    ]
    while sum(map(len, blocks)) + 1 > height and blocks[2:]:
        blocks.pop(-2)
    return stacked(blocks, height)
