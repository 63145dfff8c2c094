"""The league's pictures: its ladder of divisions beside a season's games, and a season's cup."""

from collections.abc import Sequence

from exercises.divisions import DIVISIONS, POINTS_TO_CLIMB, SEASON_GAMES
from exercises.phrases import counted
from tutor.learner.seasons import Season, Standing
from tutor.ui.art.icons import draw_cup
from tutor.ui.art.text import (
    Block,
    Line,
    Span,
    centered,
    gap,
    paragraph,
    side_by_side,
    stacked,
)

_RUNG_WIDTH = 21
_SLOT_WIDTH = 6
_SEASON_WIDTH = SEASON_GAMES * (_SLOT_WIDTH + 1) - 1


def draw_ladder(standing: Standing, height: int) -> Block:
    """In a short window, only the divisions nearest to the child's own."""
    rungs = [_rung(number, standing) for number in reversed(DIVISIONS)]
    here = len(DIVISIONS) - standing.division.number
    first = max(min(here - height // 2, len(rungs) - height), 0)
    season = stacked(_season_blocks(standing.season), height)
    above = [[gap(0)]] * ((min(height, len(rungs)) - len(season)) // 2)
    return side_by_side([rungs[first : first + height], [*above, *season]], 5)[:height]


def _rung(number: int, standing: Standing) -> Line:
    mark = "·"
    ink = "muted"
    if number == standing.division.number:
        mark = "●"
        ink = "bold on-color on accent"
    elif number < standing.division.number:
        mark = "✓"
        ink = "good"
    return [Span(f" {mark} {DIVISIONS[number].label}".ljust(_RUNG_WIDTH), ink)]


def _season_blocks(season: Season) -> list[Block]:
    title = centered([Span(season.division.title, "bold")], _SEASON_WIDTH)
    points = f"{season.points} of {POINTS_TO_CLIMB} points"
    if not (season.points_wanted and season.division.above):
        points = counted(season.points, "point")
    won = min(season.points, POINTS_TO_CLIMB)
    pips = [Span("● " * won, "hint"), Span("○ " * (POINTS_TO_CLIMB - won), "muted")]
    meter = [centered(pips, _SEASON_WIDTH), centered([Span(points, "bold")], _SEASON_WIDTH)]
    return [[title], _slots(season), meter]


def _slots(season: Season) -> Block:
    """A box for each game, with its points."""
    boxes = [_box(f"+{game.points}", "good" if game.points else "muted") for game in season.games]
    if season.games_left:
        boxes.append(_box("▶", "bold accent"))
    boxes += [_box("", "muted")] * (SEASON_GAMES - len(boxes))
    return side_by_side(boxes, 1)


def _box(text: str, ink: str) -> Block:
    inside = _SLOT_WIDTH - 2
    rows = [f"╭{'─' * inside}╮", f"│{text.center(inside)}│", f"╰{'─' * inside}╯"]
    return [[Span(row, ink)] for row in rows]


def draw_season_cup(season: Season, words: Sequence[str], width: int, height: int) -> Block:
    said = [line for sentence in words for line in paragraph(sentence, width, "bold hint")]
    title = [[Span(season.division.title, "bold")]]
    blocks = [title + _slots(season), said]
    room = height - sum(map(len, blocks))
    if season.cup and room >= 4:
        blocks.insert(0, draw_cup(2 if room >= 10 else 1, season.cup))
    return stacked(blocks, height)[:height]
