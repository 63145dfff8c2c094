"""Pip, the companion, and the hats that can be won for it."""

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
    "crown": "....w.ww.w.... ....wwwwww.... ....wpwwpw....",
}
_INKS = {
    "#": "pip",
    "w": "basic",
    "k": "die-black",
    "p": "cheek",
    "a": "accent",
    "g": "good",
    "v": "die-purple",
}


def draw_companion(hat: str = "", scale: int = 1) -> Block:
    rows = _PIP.split()
    for place, worn in enumerate(HATS.get(hat, "").split()):
        rows[place] = "".join(
            max(*it, key=".".__ne__) for it in zip(worn, rows[place], strict=True)
        )
    return painted(rows, _INKS, scale)
