"""The end of the day's practice, or of a set."""

from tutor.activities.practice.summary import DaySummary, Summary
from tutor.learner.claim import words_of
from tutor.ui.art import path
from tutor.ui.art.rounds import draw_rounds
from tutor.ui.art.text import Block, Span, paragraph, side_by_side, stacked, width_of, wrapped

_WIDEST_WORDS = 60


def draw_summary(summary: Summary, width: int, height: int) -> Block:
    """Pip says what was gained. Below, as far as there is room, are the rounds or the path."""
    overview = summary.overview
    scale = path.scale_for(width, height)
    pip = path.draw_pip(overview, scale)
    room = min(width - width_of(pip[0]) - 6, _WIDEST_WORDS)
    said = [
        (summary.headline, "bold"),
        *((gain.words, "bold hint") for gain in summary.gains),
        (" ".join(words_of(summary.results)), "muted"),
    ]
    lines = [[Span(row, ink)] for text, ink in said for row in wrapped(text, room)]
    top = side_by_side([pip, [[]] * ((len(pip) - len(lines) + 1) // 2) + lines], 4)
    if isinstance(summary, DaySummary):
        middle = draw_rounds(summary.today, width, scale)
        last = paragraph(summary.what_next, width, "bold accent")
    else:
        middle = path.draw_trail(overview, width, scale)
        last = paragraph(summary.what_next, width, "muted")
    blocks = [top, middle, paragraph(f"★ {summary.stars.words}", width, "bold hint"), last]
    while sum(map(len, blocks)) + 1 > height and blocks[2:]:
        blocks.pop(1)
    return stacked(blocks, height)
