"""Every color, by the name that drawings use for it."""

from textual.theme import Theme

_DICE = {
    "die-black": "#07090a",
    "die-red": "#c8262f",
    "die-green": "#0f7d3f",
    "die-purple": "#7038b8",
    "die-white": "#f4f1e8",
    "basic": "#ffffff",
    "advanced": "#ffe14d",
}
_NAMES = "table bar cell ink muted accent good hint oops on-color"


def _theme(name: str, colors: str, *, dark: bool = True, dice: dict[str, str] = _DICE) -> Theme:
    named = dict(zip(_NAMES.split(), colors.split(), strict=True))
    return Theme(
        name=name,
        dark=dark,
        primary=named["accent"],
        background=named["table"],
        surface=named["table"],
        panel=named["cell"],
        foreground=named["ink"],
        variables={"faded": named["cell"]} | named | dice,
    )


THEMES = [
    _theme(
        "dark", "#1b3840 #10242a #2a515c #f2f7f7 #a3bcc2 #7cc7ff #74e0a0 #ffc95c #ffa8a0 #0b1a1e"
    ),
    _theme(
        "light",
        "#e9efe9 #cddcd3 #cfdbd6 #14262b #4a6066 #0b5cad #11693a #8a5200 #b0271d #ffffff",
        dark=False,
        dice=_DICE | {"die-white": "#ffffff"},
    ),
    _theme(
        "contrast",
        "#24245e #000000 #000000 #ffffff #e0e0e0 #66e0ff #66ff99 #ffff55 #ffb3b3 #000000",
        dice=_DICE | {"faded": "#50508c"},
    ),
    # For NO_COLOR, where what needs attention can differ from the rest only in brightness.
    _theme(
        "gray",
        "#303030 #181818 #454545 #f4f4f4 #b8b8b8 #b0b0b0 #a4a4a4 #ffffff #e0e0e0 #101010",
        dice=_DICE | {"faded": "#3a3a3a", "die-red": "#707070"},
    ),
    # Exactly the colors of a 16-color terminal, where anything else would be rounded to gray.
    _theme(
        "sixteen",
        "#0000aa #000000 #000000 #ffffff #aaaaaa #55ffff #55ff55 #ffff55 #ffffff #000000",
        dice={
            "faded": "#555555",
            "die-black": "#000000",
            "die-red": "#aa0000",
            "die-green": "#00aa00",
            "die-purple": "#aa00aa",
            "die-white": "#ffffff",
            "basic": "#ffffff",
            "advanced": "#ffff55",
        },
    ),
]
