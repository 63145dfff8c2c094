"""The end of the day's practice, or of a set."""

from tutor.activities.practice.summary import DaySummary, Summary
from tutor.learner.claim import words_of
from tutor.ui.art.companion import draw_pip
from tutor.ui.art.path import draw_trail, scale_for
from tutor.ui.art.rounds import draw_rounds
from tutor.ui.art.text import (
    Block,
    blank_lines,
    inked,
    paragraph,
    side_by_side,
    stacked,
    total_height,
    width_of,
    wrapped,
)

_WIDEST_WORDS = 60


def draw_summary(summary: Summary, width: int, height: int) -> Block:
    """Pip says what was gained. Below, as far as there is room, are the rounds or the path."""
    scale = scale_for(width, height)
    if isinstance(summary, DaySummary):
        progress = draw_rounds(summary.today, width, scale)
        what_next = paragraph(summary.what_next, width, "bold accent")
    else:
        progress = draw_trail(summary.overview, width, scale)
        what_next = paragraph(summary.what_next, width, "muted")
    stars = paragraph(f"★ {summary.stars.words}", width, "bold hint")
    blocks = [_pip_speaking(summary, width, scale), progress, stars, what_next]
    # In a short window the progress is left out first, and then the stars.
    while total_height(blocks) >= height and len(blocks) > 2:
        blocks.pop(1)
    return stacked(blocks, height)


def _pip_speaking(summary: Summary, width: int, scale: int) -> Block:
    pip = draw_pip(summary.overview, scale)
    words_width = min(width - width_of(pip[0]) - 6, _WIDEST_WORDS)
    words = inked(wrapped(summary.headline, words_width), "bold")
    for gain in summary.gains:
        words += inked(wrapped(gain.words, words_width), "bold hint")
    results = " ".join(words_of(summary.results))
    words += inked(wrapped(results, words_width), "muted")
    top_margin = blank_lines((len(pip) - len(words) + 1) // 2)
    return side_by_side([pip, top_margin + words], 4)
