"""An activity in play: its prompt, under the scores if it is a game, and the words below."""

from collections.abc import Sequence
from functools import partial

from tutor.activities.core.activity import Activity
from tutor.activities.core.device import Device
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Prompt
from tutor.activities.core.scores import Scoreboard
from tutor.activities.practice.round_names import ALL_FOUR
from tutor.ui.art.companion import draw_companion
from tutor.ui.art.prompt import INKS, PromptView
from tutor.ui.art.rivals import draw_rival
from tutor.ui.art.scores import draw_boards, draw_label, draw_rows
from tutor.ui.art.text import (
    Block,
    Line,
    Span,
    blank_lines,
    meter,
    padded,
    paragraph,
    shortened,
    side_by_side,
    stacked,
    width_of,
)

_FACE_WIDTH = 15
_MOST_PLAYERS_BESIDE_A_FACE = 3
_MOST_MARKS = 20


class Stage:
    """Draws an activity. It keeps its last drawing, since most keys change nothing in it."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._drawing: Block = []
        self._drawn_from: object = None

    def draw(self, prompt: Prompt, tumbling: Sequence[str], width: int, height: int) -> Block:
        sources = prompt, tumbling, width, height, self._activity.moves
        if self._drawn_from != sources:
            self._drawing = self._draw_afresh(prompt, tumbling, width, height)
            self._drawn_from = sources
        return self._drawing

    def _draw_afresh(
        self, prompt: Prompt, tumbling: Sequence[str], width: int, height: int
    ) -> Block:
        scoreboard = self._activity.scoreboard
        view = PromptView(prompt, tumbling, _board_label(scoreboard))
        blocks = view.blocks(width, height, above=partial(_scores, scoreboard, width))
        if prompt.is_a_break:
            learner = self._activity.learners[0]
            hat = learner.earned.worn(learner.settings, "hat")
            blocks.insert(0, draw_companion(hat))
        return stacked(blocks, height)


def _board_label(scoreboard: Scoreboard | None) -> Line:
    """Say whose board is on the table, if anyone's is."""
    if scoreboard:
        for player in scoreboard.players:
            if player.on_table:
                return draw_label(player)
    return []


def _scores(scoreboard: Scoreboard | None, width: int, roomy: bool) -> list[Block]:
    """Draw the other players' scores, beside the rival's face if there is room for it."""
    if scoreboard is None:
        return []
    are_few = len(scoreboard.players) <= _MOST_PLAYERS_BESIDE_A_FACE
    if not (roomy and scoreboard.rival and are_few):
        return [_other_players(scoreboard, width, roomy=roomy)]
    room = width - _FACE_WIDTH
    scores = _other_players(scoreboard, room, roomy=True, has_face=True)
    if any(width_of(line) > room + 2 for line in scores):
        return [_other_players(scoreboard, width, roomy=False)]
    return [_beside_the_rival(scoreboard, scores, room)]


def _other_players(
    scoreboard: Scoreboard, width: int, *, roomy: bool, has_face: bool = False
) -> Block:
    """Draw every player but the one whose board is on the table: as small boards, or as rows."""
    others = [player for player in scoreboard.players if not player.on_table]
    if not others or scoreboard.is_shared:
        return []
    if others[0].top:
        most_rows = 2 if roomy or len(others) < 3 else 1
        return draw_boards(others, width, most_rows, apart=roomy)
    are_apart = roomy and not has_face and len(others) <= 4
    return draw_rows(others, width, roomy=are_apart)


def _beside_the_rival(scoreboard: Scoreboard, scores: Block, width: int) -> Block:
    """Draw the rival's face, and beside it their remark over the scores."""
    remark = f"  “{scoreboard.remark}”" if scoreboard.remark else ""
    lines = [[Span(remark, "accent")]]
    if len(scores) < 3:
        lines.append([])
    beside = [padded(line, min(width, 70)) for line in lines + scores]
    return side_by_side([draw_rival(scoreboard.rival), beside], 1)


def draw_corner(activity: Activity) -> Line:
    """Draw the header's corner: a few words, and how far along the day or the set is."""
    corner = activity.corner
    words = Span(shortened(corner.words, 44))
    answered = len(corner.stars)
    if corner.day:
        return [words, Span(f" ★ {corner.to_spend}   "), *_rounds(*corner.day)]
    if not corner.length:
        return [words]
    if corner.length > _MOST_MARKS:
        return [words, Span(f"   {answered} of {corner.length}")]
    marks = [Span("★", "hint") if is_star else Span("·") for is_star in corner.stars]
    to_come = Span("○" * (corner.length - answered))
    return [words, Span("   "), *marks, to_come]


def _rounds(rounds_over: int, share_done: float) -> Line:
    """A bar for each round: full for those that are over, and longer for this one."""
    rounds_to_come = len(ALL_FOUR) - rounds_over - 1
    before = [Span("━━ ", "hint")] * rounds_over
    after = [Span(" ┄┄")] * rounds_to_come
    return [*before, *meter(share_done, 8, "hint"), *after]


def draw_notes(
    notes: Sequence[Note], prompt: Prompt, device: Device, width: int, rows: int
) -> Block:
    """Fill the rows with the newest notes. With no notes, show the prompt's tip instead."""
    block: Block = []
    for note in notes:
        text = f"✓ {note.text}" if note.tone is Tone.GOOD else note.text
        block += paragraph(text, width, f"bold {INKS[note.tone]}")
    if not block:
        block = _tip(prompt, device, width)
    block = block[-rows:] if notes else block[:rows]
    return block + blank_lines(rows - len(block))


def _tip(prompt: Prompt, device: Device, width: int) -> Block:
    """Draw the prompt's tip and, where it may not be obvious, how to get past the prompt."""
    block = paragraph(prompt.tip, width, "bold hint" if prompt.picture else "muted")
    is_just_a_board = prompt.top and not prompt.picture
    if prompt.in_lesson or prompt.unrolled or is_just_a_board:
        block += paragraph(device.instruction(prompt), width, "muted")
    return block
