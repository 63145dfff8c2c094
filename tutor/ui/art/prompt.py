"""A prompt laid out as richly as the room allows: big dice first, then smaller ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from tutor.activities.core import taps
from tutor.activities.core.equation import UNKNOWN, Equation, equation_of, operands_of
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.ui.art.board import draw_board, draw_ways
from tutor.ui.art.dice import Face, Size, draw_dice, draw_equation, face_of, white_face
from tutor.ui.art.pictures import draw_picture
from tutor.ui.art.pixels import draw_banner
from tutor.ui.art.text import (
    Block,
    Span,
    aligned,
    flowed,
    inked,
    paragraph,
    side_by_side,
    total_height,
    width_of,
)

INKS = {Tone.PLAIN: "ink", Tone.GOOD: "good", Tone.HINT: "hint", Tone.OOPS: "oops"}
_LAYOUTS = [
    (Size.HUGE, True),
    (Size.BIG, True),
    (Size.MEDIUM, True),
    (Size.MEDIUM, False),
    (Size.CHIP, True),
    (Size.CHIP, False),
]
"""The size of the dice, and whether the rest is drawn roomily. The richest comes first."""
_MOST_WAY_ROWS = 14
_LONGEST_WRONG_ANSWER = 4
_HEIGHT_FOR_HUGE_DICE = 16
_HEIGHT_FOR_TALL_CELLS = 26


@dataclass(frozen=True)
class PromptView:
    """A prompt as blocks of lines."""

    prompt: Prompt
    tumbling: Sequence[str] = ()
    """What each die shows while it is still rolling."""
    label: Sequence[Span] = ()
    """Says whose board is shown."""

    def blocks(self, width: int, height: int, above: Callable[[bool], list[Block]]) -> list[Block]:
        """Use the first layout that fits. If none does, use the last, and cut the explanation.

        `above` draws what goes over the prompt, and is told whether to be roomy.
        """
        for is_squeezed, (size, roomy) in product((False, True), _LAYOUTS):
            if size is Size.HUGE and height < _HEIGHT_FOR_HUGE_DICE:
                continue
            dice = self._dice(size, width)
            if self.prompt.dice and not dice:
                continue
            parts = above(roomy) + self._question(dice, width, height, size, roomy)
            blocks = [block for block in parts if block]
            room = height - total_height(blocks)
            explanation = self._explanation(width, room, whole=True, is_squeezed=is_squeezed)
            if room - len(explanation) >= self._gaps_wanted(len(blocks), size):
                return [*blocks, explanation]
        explanation = self._explanation(width, room, whole=False)
        return [*blocks, explanation[: max(room, 0)]]

    def _gaps_wanted(self, block_count: int, size: Size) -> int:
        """How many blank lines to keep, even if the dice must be drawn smaller."""
        if size is Size.CHIP:
            return 0
        most_gaps = 4 if self.prompt.ask is Ask.CHOICE else 2
        gaps = min(block_count - 1, most_gaps)
        return gaps + 2 if size is Size.HUGE else gaps

    def _question(
        self, dice: Block, width: int, height: int, size: Size, roomy: bool
    ) -> list[Block]:
        """Draw the words, the dice or a banner, the board and the arithmetic. Any may be empty."""
        prompt = self.prompt
        ink = f"bold {INKS[prompt.tone]}"
        words = paragraph(prompt.text, width, "bold" if prompt.arithmetic else ink)
        middle = draw_banner(prompt.banner) if prompt.banner else dice
        board = self._board(width, height, size, roomy)
        arithmetic = prompt.arithmetic
        if arithmetic and prompt.tone is Tone.GOOD:
            arithmetic += " ✓"
        return [words, middle, board, paragraph(arithmetic, width, ink)]

    def _board(self, width: int, height: int, size: Size, roomy: bool) -> Block:
        prompt = self.prompt
        if not prompt.top:
            return []
        numbers = range(prompt.first, prompt.top + 1)
        board = draw_board(
            numbers,
            prompt.cells,
            width,
            roomy=roomy,
            huge=size is Size.HUGE,
            has_height=height >= _HEIGHT_FOR_TALL_CELLS,
            takes_taps=taps.takes_numbers(prompt),
        )
        if board and self.label:
            return aligned([list(self.label), *board])
        return board

    def _dice(self, size: Size, width: int) -> Block:
        """Where the arithmetic is just these dice in order, they are drawn as the equation."""
        prompt = self.prompt
        faces = self._faces()
        equation = equation_of(prompt)
        if not (faces or prompt.top):
            return self._numbers_without_dice(equation, size, width)
        if equation and equation.dice and not prompt.operator:
            return self._dice_as_equation(equation, faces, size, width)
        return draw_dice(faces, size, width)

    def _numbers_without_dice(self, equation: Equation | None, size: Size, width: int) -> Block:
        """With no dice and no board to show, draw the question's own numbers large."""
        if equation and len(equation.terms) == 2:
            faces = [Face(term, name="", body="cell", numeral="ink") for term in equation.terms]
            return self._equation(equation, faces, size, width)
        if size is Size.CHIP:
            return []
        numbers = [draw_banner(number, scale=2) for number in operands_of(self.prompt)]
        return side_by_side(numbers, 10)

    def _dice_as_equation(
        self, equation: Equation, faces: Sequence[Face], size: Size, width: int
    ) -> Block:
        """If the equation does not fit, draw just the dice, unless they are huge."""
        terms = []
        for face, die, term in zip(faces, equation.dice, equation.terms, strict=True):
            text = UNKNOWN if term == UNKNOWN else face.text
            terms.append(replace(face, name=die.color_name, text=text))
        drawn = self._equation(equation, terms, size, width)
        if drawn or size is Size.HUGE:
            return drawn
        named_in_full = [replace(face, name=f"{face.name} {face.text}") for face in terms]
        return draw_dice(named_in_full, size, width)

    def _equation(self, equation: Equation, faces: Sequence[Face], size: Size, width: int) -> Block:
        """A short wrong answer is shown in place of an unknown result, after a "≠"."""
        prompt = self.prompt
        is_unknown = equation.result == UNKNOWN
        signs = list(equation.signs)
        if is_unknown and 0 < len(prompt.said) <= _LONGEST_WRONG_ANSWER:
            signs[-1] = "≠"
            result = Face(prompt.said, name="you said", body="", numeral="muted")
        else:
            ink = "accent" if is_unknown else "ink"
            if prompt.tone is Tone.GOOD:
                ink = "good"
            result = Face(equation.result, name="", body="", numeral=ink)
        return draw_equation(faces, signs, result, size, width)

    def _faces(self) -> list[Face]:
        """A white die goes between two other dice, or else before them all."""
        prompt = self.prompt
        rerolls = prompt.choices if prompt.ask is Ask.MARKS else ()
        reroll_keys = {place: choice.key for choice in rerolls for place in choice.dice}
        faces = [self._face(place, reroll_keys.get(place)) for place in range(len(prompt.dice))]
        if prompt.operator:
            white_place = 1 if len(faces) == 2 else 0
            faces.insert(white_place, white_face(prompt.operator))
        return faces

    def _face(self, place: int, reroll_key: str | None) -> Face:
        """How the die in this place looks now. It may be face down, unrolled or tumbling."""
        prompt = self.prompt
        die = prompt.dice[place]
        is_dim = bool(prompt.lit) and place not in prompt.lit
        face = replace(face_of(die), dim=is_dim)
        if reroll_key:
            face = replace(face, key=f"{reroll_key} roll")
        if taps.takes_die(prompt, place):
            face = replace(face, action=f"tap_die({place})")
        if place == prompt.hidden:
            return replace(face, text="?", name=f"{die.color} ?", numeral="unknown")
        if prompt.unrolled:
            return replace(face, text="?", name=str(die.color))
        if len(self.tumbling) == len(prompt.dice):
            return replace(face, text=self.tumbling[place], name=die.color_name)
        return face

    def _explanation(
        self, width: int, room: int, *, whole: bool, is_squeezed: bool = True
    ) -> Block:
        """Draw a roll's ways, or a total's steps and picture.

        Unless it is wanted whole, ways and a picture that need more than `room` lines are left out.
        """
        prompt = self.prompt
        if prompt.ways:
            most_rows = _MOST_WAY_ROWS if whole else max(room, 1)
            return draw_ways(prompt.ways, width, most_rows)
        is_only_a_repeat = prompt.steps == (prompt.arithmetic,)
        steps = () if is_only_a_repeat else prompt.steps
        steps_in_rows = inked(flowed(steps, width - 2, "     "), "bold accent")
        if not prompt.picture:
            return steps_in_rows
        picture = draw_picture(prompt.picture, width, is_squeezed=is_squeezed)
        block = picture
        if steps:
            block = side_by_side([picture, inked(steps, "bold accent")], 5)
        if width_of(block[0]) > width:
            block = picture + steps_in_rows
        if whole or len(block) <= room:
            return block
        return steps_in_rows
