"""What a family needs to play a game with real dice: a rule card, boards and a score sheet."""

from collections import Counter

from markdown_it import MarkdownIt
from markupsafe import Markup

import content
from exercises import pages
from exercises.dice import HANDS, Color, DiceSet, kind_name
from exercises.phrases import listed
from exercises.thirteen_up.boards import BOARDS
from tutor.reports.as_html import render

_ROUNDS_ON_A_SHEET = 20
_GAMES_ON_A_SHEET = 4


def game_sheets(key: str, dice: DiceSet) -> str:
    game = content.value("games", key)
    rules = game["rules"]
    board = BOARDS.get(game["rules"].get("top", 0))
    colors = list(Color) if rules.get("advanced") else [Color.BLACK, Color.GREEN]
    kinds = board.dice if board else [kind for color in colors for kind in HANDS[color]]
    needed = [
        f"{count} {kind_name(kind)} ({min(dice.faces[kind])} to {max(dice.faces[kind])})"
        for kind, count in Counter(kinds).items()
    ]
    return render(
        "game.html",
        title=game["title"],
        card=Markup(MarkdownIt("js-default").render(pages.page(f"rules/{key}", dice, "paper"))),
        dice=listed([*needed, *(["the white die"] if rules.get("advanced") else [])]),
        players=range(game["players"][1]),
        board=board,
        by_sum=rules.get("by_sum"),
        games=range(1, _GAMES_ON_A_SHEET + 1),
        rounds=range(1, _ROUNDS_ON_A_SHEET + 1),
        keeps_totals=not rules.get("by_rounds_won"),
        has_calls=game["players"][1] > 2,
    )
