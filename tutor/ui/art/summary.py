"""The end of a set, or of a day."""

from collections.abc import Sequence

from tutor.activities.practice.summary import SetSummary
from tutor.ui.art import path
from tutor.ui.art.goal import draw_goal
from tutor.ui.art.text import (
    Block,
    Span,
    aligned,
    paragraph,
    side_by_side,
    stacked,
    width_of,
    wrapped,
)

_MOST_MARKS = 20


def draw_summary(summary: SetSummary, width: int, height: int) -> Block:
    draw = _draw_day if summary.ends_the_day else _draw_set
    return stacked(draw(summary, width, height), height)


def _beside_pip(
    summary: SetSummary, said: Sequence[tuple[str, str]], width: int, scale: int
) -> Block:
    """Each sentence in its ink. As many are said as there is room for."""
    pip = path.draw_pip(summary.overview, scale)
    room = min(width - width_of(pip[0]) - 6, 60)
    lines = [[Span(row, ink)] for text, ink in said for row in wrapped(text, room)]
    return side_by_side([pip, [[]] * ((len(pip) - len(lines) + 1) // 2) + lines], 4)


def _draw_set(summary: SetSummary, width: int, height: int) -> list[Block]:
    overview, scale = summary.overview, 1 + (height >= 34)
    said = [(summary.headline, "bold"), *((it, "bold hint") for it in summary.news)]
    stars = " ".join("★" * summary.stars) if summary.stars <= _MOST_MARKS else f"★ {summary.stars}"
    results = [line for text in summary.results for line in paragraph(text, width)]
    return [
        _beside_pip(summary, said, width, scale),
        paragraph(stars, width, "bold hint"),
        results + paragraph(summary.coming_back, width, "muted"),
        path.draw_trail(overview, width, scale),
        draw_goal(overview.goal),
    ]


def _draw_day(summary: SetSummary, width: int, height: int) -> list[Block]:
    overview, earned = summary.overview, summary.overview.earned
    said = [
        (overview.goal.text, "bold good"),
        *([(it, "bold hint") for it in summary.news] or [(summary.all_day, "")]),
        (overview.tomorrow, "bold"),
    ]
    top = _beside_pip(summary, said, width, 1 + (height >= 34))
    grid = path.draw_grid(overview, overview.grid_skill, width - 35)
    prizes = [it for it in (*earned.prizes[-1:], earned.next_prize) if it]
    room = (width - width_of(grid[0]) - 2) // 16
    cards = [path.draw_prize(prize, overview) for prize in prizes[-room:] if room]
    shelf = (
        aligned(
            [
                [
                    Span(
                        "Your prizes" if cards[1:] or not earned.next_prize else "Your next prize",
                        "bold",
                    )
                ],
                *side_by_side(cards, 2),
            ]
        )
        if cards
        else []
    )
    return [top[: max(height - len(grid), 0)], side_by_side([grid, shelf], 3)]
