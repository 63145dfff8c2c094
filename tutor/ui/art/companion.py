"""Pip, the companion, and the hats that can be won for it."""

from exercises.prizes import Prize
from tutor.activities.practice.overview import Overview
from tutor.ui.art.pixels import painted
from tutor.ui.art.text import Block

_PIP = """
..............
..............
..##......##..
.############.
##############
##ww######ww##
##wk######wk##
#p##########p#
####k####k####
#####kkkk#####
.############.
..##......##..
"""
HATS = {
    "party": "......aa...... .....gggg..... ....aaaaaa....",
    "bow": "....pp..pp.... ....pppppp.... ....pp..pp....",
    "cap": ".....aaaa..... ....aaaaaa.... ....aaaaaaaaa.",
    "top": ".....wwww..... .....pppp..... ...wwwwwwww...",
    "wizard": "......vv...... .....vwvv..... ..vvvvvvvvvv..",
    "glasses": "- - - - .aaaa....aaaa. aa..aaaaaa..aa .a..a....a..a. .aaaa....aaaa.",
    "flower": "..p.p......... ...w.......... ..p.pg........",
    "ears": "..ww......ww.. ..wp......pw.. ..wp......pw..",
    "scarf": "- - - - - - - - - - .gggggggggggg. .........gg...",
    "helmet": "......pp...... ...aaaaaaaa... .aaaaaaaaaaaa. aaaaaaaaaaaaaa",
    "crown": "....w.ww.w.... ....wwwwww.... ....wpwwpw....",
}
"""Each hat's rows of pixels, from the top of Pip's picture. A dash is an empty row."""
_INKS = {
    "#": "pip",
    "w": "basic",
    "k": "die-black",
    "p": "cheek",
    "a": "accent",
    "g": "good",
    "v": "die-purple",
}


def draw_pip(overview: Overview, scale: int) -> Block:
    """Draw Pip in the hat that the child has chosen."""
    hat = overview.earned.worn(overview.learner.settings, "hat")
    return draw_companion(hat, scale)


def draw_companion(hat: Prize | None = None, scale: int = 1) -> Block:
    rows = _PIP.split()
    if not hat:
        return painted(rows, _INKS, scale)
    for place, hat_row in enumerate(_rows_of(hat, width=len(rows[0]))):
        rows[place] = _laid_over(hat_row, rows[place])
    return painted(rows, _INKS | {"c": hat.ink}, scale)


def _rows_of(hat: Prize, width: int) -> list[str]:
    """If the prize has an ink of its own, the letter "c" replaces the hat's commonest color."""
    drawing = HATS[hat.hat]
    if hat.ink:
        commonest = max("agvwp", key=drawing.count)
        drawing = drawing.replace(commonest, "c")
    return drawing.replace("-", "." * width).split()


def _laid_over(front: str, back: str) -> str:
    """Lay one row of pixels over another, which shows through wherever the front has a dot."""
    pairs = zip(front, back, strict=True)
    return "".join(behind if pixel == "." else pixel for pixel, behind in pairs)
