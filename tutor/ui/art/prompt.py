"""A prompt laid out as richly as the room allows: big dice first, then smaller ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from tutor.activities.core import taps
from tutor.activities.core.equation import UNKNOWN, Equation, equation_of
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.ui.art.board import draw_board, draw_ways
from tutor.ui.art.dice import Face, Size, draw_dice, draw_equation, face_of, white_face
from tutor.ui.art.pictures import draw_picture
from tutor.ui.art.pixels import draw_banner
from tutor.ui.art.text import Block, Span, aligned, flowed, paragraph, side_by_side, width_of

INKS = {Tone.PLAIN: "ink", Tone.GOOD: "good", Tone.HINT: "hint", Tone.OOPS: "oops"}
_LAYOUTS = [
    (Size.HUGE, True),
    (Size.BIG, True),
    (Size.MEDIUM, True),
    (Size.MEDIUM, False),
    (Size.CHIP, True),
    (Size.CHIP, False),
]
_MOST_WAY_ROWS = 14
_LONGEST_SAID = 4
_ROOM_FOR_HUGE_DICE = 16
_TALL = 26


@dataclass(frozen=True)
class PromptView:
    """A prompt as blocks of lines."""

    prompt: Prompt
    tumbling: Sequence[str] = ()
    """What each die shows while it is still rolling."""
    label: Sequence[Span] = ()
    """Says whose the board is."""

    def blocks(self, width: int, height: int, above: Callable[[bool], list[Block]]) -> list[Block]:
        """`above` draws what goes over the prompt, roomily or not."""
        for is_squeezed, (size, roomy) in product((False, True), _LAYOUTS):
            if size is Size.HUGE and height < _ROOM_FOR_HUGE_DICE:
                continue
            dice = self._dice(size, width)
            if self.prompt.dice and not dice:
                continue
            parts = *above(roomy), *self._blocks(dice, width, height, size, roomy)
            blocks = [block for block in parts if block]
            room = height - sum(map(len, blocks))
            rest = self._explanation(width, room, whole=True, is_squeezed=is_squeezed)
            if room - len(rest) >= (
                0 if size is Size.CHIP else self._gaps_wanted(len(blocks), size)
            ):
                return [*blocks, rest]
        return [*blocks, self._explanation(width, room, whole=False)[: max(room, 0)]]

    def _gaps_wanted(self, blocks: int, size: Size) -> int:
        """How many blank lines to keep, even if the dice must be drawn smaller."""
        gaps = min(blocks - 1, 4 if self.prompt.ask is Ask.CHOICE else 2)
        return gaps + 2 if size is Size.HUGE else gaps

    def _blocks(self, dice: Block, width: int, height: int, size: Size, roomy: bool) -> list[Block]:
        prompt = self.prompt
        ink = INKS[prompt.tone]
        arithmetic = prompt.arithmetic
        if arithmetic and prompt.tone is Tone.GOOD:
            arithmetic += " ✓"
        numbers = range(prompt.first, prompt.top + 1)
        board = (
            draw_board(
                numbers,
                prompt.cells,
                width,
                roomy=roomy,
                huge=size is Size.HUGE,
                has_height=height >= _TALL,
                takes_taps=taps.takes_numbers(prompt),
            )
            if prompt.top
            else []
        )
        return [
            paragraph(prompt.text, width, "bold" if prompt.arithmetic else f"bold {ink}"),
            draw_banner(prompt.banner) if prompt.banner else dice,
            aligned([list(self.label), *board]) if board and self.label else board,
            paragraph(arithmetic, width, f"bold {ink}"),
        ]

    def _dice(self, size: Size, width: int) -> Block:
        """Where the arithmetic is just these dice in order, they are drawn as the equation."""
        prompt = self.prompt
        faces = self._faces()
        equation = equation_of(prompt)
        is_bare = not (faces or prompt.top)
        if is_bare and equation and len(equation.terms) == 2:
            faces = [Face(term, "", "cell", "ink") for term in equation.terms]
            return self._equation(equation, faces, size, width)
        if is_bare:
            asked = [] if size is Size.CHIP else prompt.arithmetic.partition("=")[0].split()
            return side_by_side([draw_banner(word, 2) for word in asked if word.isdecimal()], 10)
        if not (equation and equation.dice) or prompt.operator:
            return draw_dice(faces, size, width)
        shown = [
            replace(face, name=die.color_name, text=term if term == UNKNOWN else face.text)
            for face, die, term in zip(faces, equation.dice, equation.terms, strict=True)
        ]
        drawn = self._equation(equation, shown, size, width)
        if drawn or size is Size.HUGE:
            return drawn
        plain = [replace(face, name=f"{face.name} {face.text}") for face in shown]
        return draw_dice(plain, size, width)

    def _equation(self, equation: Equation, faces: Sequence[Face], size: Size, width: int) -> Block:
        prompt = self.prompt
        is_unknown = equation.result == UNKNOWN
        ink = "accent" if is_unknown else "ink"
        if prompt.tone is Tone.GOOD:
            ink = "good"
        signs = list(equation.signs)
        ending = Face(equation.result, "", "", ink)
        if is_unknown and 0 < len(prompt.said) <= _LONGEST_SAID:
            ending = Face(prompt.said, "you said", "", "muted")
            signs[-1] = "≠"
        return draw_equation(faces, signs, ending, size, width)

    def _faces(self) -> list[Face]:
        prompt = self.prompt
        rerolls = prompt.choices if prompt.ask is Ask.MARKS else ()
        keys = {place: choice.key for choice in rerolls for place in choice.dice}
        faces = []
        for place, die in enumerate(prompt.dice):
            face = replace(face_of(die), dim=bool(prompt.lit) and place not in prompt.lit)
            if key := keys.get(place):
                face = replace(face, key=f"{key} roll")
            if taps.takes_die(prompt, place):
                face = replace(face, action=f"tap_die({place})")
            if place == prompt.hidden:
                face = replace(face, text="?", name=f"{die.color} ?", numeral="unknown")
            elif prompt.unrolled:
                face = replace(face, text="?", name=str(die.color))
            elif len(self.tumbling) == len(prompt.dice):
                face = replace(face, text=self.tumbling[place], name=die.color_name)
            faces.append(face)
        if prompt.operator:
            between_roots = len(faces) == 2
            faces.insert(1 if between_roots else 0, white_face(prompt.operator))
        return faces

    def _explanation(
        self, width: int, room: int, *, whole: bool, is_squeezed: bool = True
    ) -> Block:
        """A roll's ways, or a total's steps. Unless wanted whole, it is cut to the room."""
        prompt = self.prompt
        if prompt.ways:
            return draw_ways(prompt.ways, width, _MOST_WAY_ROWS if whole else max(room, 1))
        if prompt.steps == (prompt.arithmetic,):
            prompt = replace(prompt, steps=())
        in_rows = [[Span(row, "bold accent")] for row in flowed(prompt.steps, width - 2, "     ")]
        if not prompt.picture:
            return in_rows
        picture = draw_picture(prompt.picture, width, is_squeezed=is_squeezed)
        steps = aligned([[Span(step, "bold accent")] for step in prompt.steps])
        block = side_by_side([picture, steps], 5) if steps else picture
        if width_of(block[0]) > width:
            block = picture + in_rows
        return block if whole or len(block) <= room else in_rows
