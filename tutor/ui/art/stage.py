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
    meter,
    padded,
    paragraph,
    shortened,
    side_by_side,
    stacked,
    width_of,
)

_FACE_WIDTH = 15
_MOST_BESIDE_A_FACE = 3
_MOST_MARKS = 20


class Stage:
    """Keeps its last drawing, since most keys change nothing in it."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._drawn: tuple[object, Block] = None, []

    def draw(self, prompt: Prompt, tumbling: Sequence[str], width: int, height: int) -> Block:
        sources = prompt, tumbling, width, height, self._activity.moves
        if self._drawn[0] != sources:
            board = self._activity.scoreboard
            label = (
                next((draw_label(player) for player in board.players if player.on_table), [])
                if board
                else []
            )
            view = PromptView(prompt, tumbling, label)
            blocks = view.blocks(width, height, partial(_scores, board, width))
            if prompt.is_a_break:
                learner = self._activity.learners[0]
                blocks.insert(0, draw_companion(learner.earned.worn(learner.settings, "hat")))
            self._drawn = sources, stacked(blocks, height)
        return self._drawn[1]


def _scores(board: Scoreboard | None, width: int, roomy: bool) -> list[Block]:
    """Every player but the one whose board is on the table. With room, beside the rival."""
    if board is None:
        return []
    others = [player for player in board.players if not player.on_table]
    has_face = roomy and board.rival and len(board.players) <= _MOST_BESIDE_A_FACE
    room = width - _FACE_WIDTH if has_face else width
    if not others or board.is_shared:
        scores = []
    elif others[0].top:
        scores = draw_boards(others, room, 2 if roomy or len(others) < 3 else 1, apart=roomy)
    else:
        scores = draw_rows(others, room, roomy=roomy and not has_face and len(others) <= 4)
    if not has_face:
        return [scores]
    if any(width_of(line) > room + 2 for line in scores):
        return _scores(board, width, False)
    said = [
        [Span(f"  “{board.remark}”" if board.remark else "", "accent")],
        *([[]] if len(scores) < 3 else []),
    ]
    beside = [padded(line, min(room, 70)) for line in (*said, *scores)]
    return [side_by_side([draw_rival(board.rival), beside], 1)]


def draw_corner(activity: Activity) -> Line:
    words, stars, length, day, to_spend = activity.corner
    line = [Span(shortened(words, 44))]
    if day:
        return [*line, Span(f" ★ {to_spend}   "), *_rounds(*day)]
    if length > _MOST_MARKS:
        return [*line, Span(f"   {len(stars)} of {length}")]
    marks = [Span("★", "hint") if is_star else Span("·") for is_star in stars]
    return [*line, Span("   "), *marks, Span("○" * (length - len(stars)))] if length else line


def _rounds(place: int, share: float) -> Line:
    """A bar for each round: full for those that are over, and longer for this one."""
    before = [Span("━━ ", "hint")] * place
    after = [Span(" ┄┄")] * (len(ALL_FOUR) - place - 1)
    return [*before, *meter(share, 8, "hint"), *after]


def draw_notes(
    notes: Sequence[Note], prompt: Prompt, device: Device, width: int, rows: int
) -> Block:
    """The newest notes win. With none, there is the prompt's tip, and how to get past it."""
    block: Block = []
    for note in notes:
        text = f"✓ {note.text}" if note.tone is Tone.GOOD else note.text
        block += paragraph(text, width, f"bold {INKS[note.tone]}")
    if not block:
        block = paragraph(prompt.tip, width, "bold hint" if prompt.picture else "muted")
        if prompt.in_lesson or prompt.unrolled or (prompt.top and not prompt.picture):
            block += paragraph(device.instruction(prompt), width, "muted")
    block = block[-rows:] if notes else block[:rows]
    return block + [[]] * (rows - len(block))
