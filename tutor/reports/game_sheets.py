"""What a family needs to play a game with real dice: a rule card, boards and a score sheet."""

from collections import Counter

from markdown_it import MarkdownIt
from markupsafe import Markup

import content
from exercises import pages
from exercises.dice import HANDS, Color, DiceSet, kind_name
from exercises.phrases import listed
from exercises.thirteen_up.boards import BOARDS, Board
from tutor.reports.as_html import render

_ROUNDS_ON_A_SHEET = 20
_GAMES_ON_A_SHEET = 4


def game_sheets(key: str, dice: DiceSet) -> str:
    """The HTML pages for the game with this key."""
    game = content.value("games", key)
    rules = game["rules"]
    board = BOARDS.get(rules.get("top", 0))
    most_players = game["players"][1]
    rules_markdown = pages.page(f"rules/{key}", dice, "paper")
    rules_html = MarkdownIt("js-default").render(rules_markdown)
    return render(
        "game.html",
        title=game["title"],
        card=Markup(rules_html),
        dice=_dice_needed(board, dice, is_advanced=bool(rules.get("advanced"))),
        players=range(most_players),
        board=board,
        by_sum=rules.get("by_sum"),
        games=range(1, _GAMES_ON_A_SHEET + 1),
        rounds=range(1, _ROUNDS_ON_A_SHEET + 1),
        keeps_totals=not rules.get("by_rounds_won"),
        has_calls=most_players > 2,
    )


def _dice_needed(board: Board | None, dice: DiceSet, *, is_advanced: bool) -> str:
    """How many dice of each kind a game needs, with their range. With no board, it is Color Up."""
    if board:
        kinds = Counter(board.dice)
    else:
        colors = list(Color) if is_advanced else [Color.BLACK, Color.GREEN]
        kinds = Counter(kind for color in colors for kind in HANDS[color])
    needed = []
    for kind, count in kinds.items():
        faces = dice.faces[kind]
        needed.append(f"{count} {kind_name(kind)} ({min(faces)} to {max(faces)})")
    if is_advanced:
        needed.append("the white die")
    return listed(needed)
