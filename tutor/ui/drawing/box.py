"""The answer box, and the notes under it."""

from collections.abc import Sequence

from rich.cells import cell_len

from tutor.activities.prompt import Note, Tone
from tutor.ui.drawing.text import Block, Span, padded, paragraph

INKS = {Tone.PLAIN: "ink", Tone.GOOD: "good", Tone.HINT: "hint", Tone.OOPS: "oops"}
_MARKS = {Tone.GOOD: "✓ "}


def draw_box(text: str, width: int = 32) -> Block:
    inside = width - 4
    shown = text[-inside:]
    while cell_len(shown) >= inside:
        shown = shown[1:]
    typed = padded([Span(shown, "bold"), Span("▏", "accent")], inside)
    return [
        [Span(f"╭{'─' * (width - 2)}╮", "accent")],
        [Span("│ ", "accent"), *typed, Span(" │", "accent")],
        [Span(f"╰{'─' * (width - 2)}╯", "accent")],
    ]


def draw_notes(notes: Sequence[Note], tip: str, width: int, rows: int) -> Block:
    """Always `rows` lines, so that nothing above them jumps. The newest notes win."""
    block: Block = []
    for note in notes:
        block += paragraph(_MARKS.get(note.tone, "") + note.text, width, INKS[note.tone])
    block = block[-rows:] or paragraph(tip, width, "muted")[:rows]
    return block + [[]] * (rows - len(block))
