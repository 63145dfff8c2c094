"""The rivals' faces. A computer player that is not a named rival has the robot's face."""

from tutor.ui.art.pixels import painted
from tutor.ui.art.text import Block

_FACES = {
    "robot": """
        .....pp.....
        ..ssssssss..
        .ssssssssss.
        ssaaksskaass
        ssaaksskaass
        .ssssssssss.
        .sskkkkkkss.
        ..ssssssss..
    """,
    "sprout": """
        ...gg..gg...
        .....gg.....
        ..yyyyyyyy..
        .yyyyyyyyyy.
        .yykyyyykyy.
        .ypyyyyyypy.
        .yyyykkyyyy.
        ..yyyyyyyy..
    """,
    "momo": """
        .pp......pp.
        .ppp....ppp.
        .pppppppppp.
        ppwkppppkwpp
        pppppppppppp
        wwpppkkpppww
        .pppkppkppp.
        ..pppppppp..
    """,
    "tock": """
        .yy......yy.
        ...aaaaaa...
        .aawwwwwwaa.
        aawkwwwwkwaa
        aawwwwwwwwaa
        aawwkwwkwwaa
        .aawwkkwwaa.
        ..a.aaaa.a..
    """,
    "gigi": """
        .ggg....ggg.
        gwwkg..gkwwg
        gwwwggggwwwg
        gggggggggggg
        gpggggggggpg
        ggkggggggkgg
        .ggkkkkkkgg.
        ..gggggggg..
    """,
    "juno": """
        rr........rr
        rrr......rrr
        rrrrrrrrrrrr
        rrrkrrrrkrrr
        wwrkrrrrkrww
        .wwwrrrrwww.
        ..wwwkkwww..
        ....wwww....
    """,
    "sage": """
        .v........v.
        .vvvvvvvvvv.
        vwwwwvvwwwwv
        vwkkwvvwkkwv
        vwwwwyywwwwv
        vvvvvyyvvvvv
        .vvsvvvvsvv.
        ..yy....yy..
    """,
}
_INKS = {
    "s": "muted",
    "a": "accent",
    "g": "good",
    "y": "pip",
    "p": "cheek",
    "r": "die-red",
    "v": "die-purple",
    "w": "basic",
    "k": "die-black",
}


def draw_rival(key: str, scale: int = 1) -> Block:
    face = _FACES.get(key, _FACES["robot"])
    return painted(face.split(), _INKS, scale)
