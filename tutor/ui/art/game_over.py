"""The end of a game: who won, by what, and each round's winner."""

from typing import Any

from tutor.activities.games.session import GameSession
from tutor.ui.art.icons import draw_cup
from tutor.ui.art.rivals import draw_rival
from tutor.ui.art.scores import draw_boards, draw_sheet
from tutor.ui.art.text import Block, Span, centered, paragraph, side_by_side, stacked, wrapped


def draw_game_over(session: GameSession[Any], width: int, height: int) -> Block:
    sheet = session.sheet
    players = session.players
    prompt = session.prompt
    scale = 2 if width >= 110 and height >= 34 else 1
    cups = [draw_cup(scale)] if sheet.has_human_winner else []
    faces = [draw_rival(session.talk.key, scale)] if session.talk.latest else cups
    room = min(width - 16 * scale * len(cups + faces) - 2, 46)
    paper = "hint" if sheet.has_human_winner else "cell"
    ink = f"bold {'on-color' if sheet.has_human_winner else 'ink'} on {paper}"
    banner = [
        [Span("▄" * room, paper)],
        *(
            [Span(span.text, ink) for span in centered([Span(row)], room)]
            for row in wrapped(prompt.text, room - 2)[-4:]
        ),
        [Span("▀" * room, paper)],
        centered([Span(session.margin, "bold")], room),
    ]
    top = side_by_side([*cups, [[]] * 2 * (scale - 1) + banner, *faces], 3)
    if session.talk.latest:
        top += paragraph(f"“{session.talk.latest}”", width, "accent")
    praise = [
        row for words in (*sheet.praise, prompt.tip) for row in paragraph(words, width, "bold hint")
    ]
    totals = ["Score", *(player.points for player in players)]
    blocks = [top, praise, draw_sheet(sheet, totals, width) + paragraph(sheet.key, width, "muted")]
    if players[0].top:
        is_few = len(players) <= 2
        key = "★ found alone   ✓ crossed off"
        key += "   « from a steal" if session.setup.rules.get("unaided") else ""
        boards = draw_boards(players, width, 3 if is_few else 2, apart=is_few)
        blocks.append([*boards, [Span(key, "muted")]])
    while sum(map(len, blocks)) > height and blocks[2:]:
        blocks.pop(-1 if len(blocks) > 3 else 1)
    return stacked(blocks, height)
