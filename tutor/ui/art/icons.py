"""Small pictures: for a beginner's buttons, and for a win."""

from tutor.ui.art.pixels import painted
from tutor.ui.art.text import Block

_MAP = "..gggg....y. .gg..gg..yyy aa....gg..y. aa.....gggg."
_DICE = "wwwww.rrrrr wkwww.rwrwr wwwkw.rrwrr wwwww.rrrrr"
_ONWARD = "...g..g..... ...gg.gg.... ...gg.gg.... ...g..g....."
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
_INKS = {"g": "good", "y": "pip", "a": "accent", "p": "cheek", "w": "basic", "k": "die-black"}
_INKS |= {"r": "die-red"}


def draw_icon(key: str) -> Block:
    """For the option of home that has this key."""
    return painted({"2": _MAP, "3": _DICE}.get(key, _ONWARD).split(), _INKS, paper="cell")


def draw_cup(scale: int) -> Block:
    return painted(_CUP.split(), _INKS, scale)
