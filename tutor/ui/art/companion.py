"""Pip, the companion, and the hats that can be won for it."""

from exercises.prizes import Prize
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
"""Rows from the top. A dash is a row with nothing on it."""
_INKS = {
    "#": "pip",
    "w": "basic",
    "k": "die-black",
    "p": "cheek",
    "a": "accent",
    "g": "good",
    "v": "die-purple",
}


def draw_companion(hat: Prize | None = None, scale: int = 1) -> Block:
    rows = _PIP.split()
    drawing = HATS[hat.hat] if hat else ""
    if hat and hat.ink:
        drawing = drawing.replace(max("agvwp", key=drawing.count), "c")
    for place, worn in enumerate(drawing.replace("-", "." * len(rows[0])).split()):
        rows[place] = "".join(
            max(*pixels, key=".".__ne__) for pixels in zip(worn, rows[place], strict=True)
        )
    return painted(rows, _INKS | {"c": hat.ink if hat else ""}, scale)
