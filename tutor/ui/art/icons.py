"""Small pictures: for the day's rounds, and for a win."""

from tutor.ui.art.pixels import painted
from tutor.ui.art.text import Block

_SUN = "..y..yy..y.. ....yyyy.... y..yyyyyy..y ...yyyyyy... ....yyyy.... ..y..yy..y.."
_DOTS = "a.a.a.a.a ......... a.a.a.a.a ......... y.y.y.y.y ........."
_DICE = "kkkkk..rrrrr kwkkk..rwrrr kkwkk..rrrrr kkkwk..rrrwr kkkkk..rrrrr ............"
_SMALL_CUP = "yyyyyyyyyy y.yyywyy.y .yyyyyyyy. ...yyyy... ....yy.... ..yyyyyy.."
_CUP = """
    a.yyyyyyyy.g
    yyyyywyyyyyy
    y.yyywyyyy.y
    .yyyyyyyyyy.
    p..yyyyyy..a
    .....yy.....
    .g...yy...p.
    ...yyyyyy...
"""
_ROUND_ICONS = (_SUN, _DOTS, _DICE, _SMALL_CUP)
_INKS = {
    "g": "good",
    "y": "pip",
    "a": "accent",
    "p": "cheek",
    "w": "basic",
    "k": "die-black",
    "r": "die-red",
}
_METALS = {"gold": "pip", "silver": "silver", "bronze": "bronze"}


def draw_round_icon(place: int, scale: int) -> Block:
    return painted(_ROUND_ICONS[place].split(), _INKS, scale)


def draw_cup(scale: int, metal: str = "gold") -> Block:
    return painted(_CUP.split(), _INKS | {"y": _METALS[metal]}, scale)
