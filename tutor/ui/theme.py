"""Every color, by the name that drawings use for it."""

import colorsys
from typing import TYPE_CHECKING

from textual.theme import Theme

if TYPE_CHECKING:
    from exercises.prizes import Prize

_DICE = {
    "die-black": "#07090a",
    "die-red": "#c8262f",
    "die-green": "#0f7d3f",
    "die-purple": "#7038b8",
    "die-white": "#f4f1e8",
    "basic": "#ffffff",
    "advanced": "#ffe14d",
    "unknown": "#8ff7ff",
    "pip": "#ffc95c",
    "cheek": "#ff9088",
    "silver": "#b8c2c8",
    "bronze": "#c4823f",
}
_DICE_256 = {
    "die-black": "#000000",
    "die-red": "#d70000",
    "die-green": "#008700",
    "die-purple": "#8700af",
    "die-white": "#eeeeee",
    "basic": "#ffffff",
    "advanced": "#ffff5f",
    "unknown": "#afffff",
    "pip": "#ffd75f",
    "cheek": "#ff8787",
    "silver": "#bcbcbc",
    "bronze": "#d7875f",
}
_NAMES = ("table", "bar", "cell", "ink", "muted", "accent", "good", "hint", "oops", "on-color")
"""The colors that each theme lists, in order."""
_TABLE_PARTS = ("table", "bar", "cell", "faded")
"""The colors that take their hue from a table that was won as a prize."""
_WIDGET_PARTS = {
    **dict.fromkeys(("footer-background", "scrollbar-background"), "bar"),
    **dict.fromkeys(("footer-description-foreground", "footer-foreground"), "ink"),
    **dict.fromkeys(("block-cursor-foreground", "input-cursor-foreground"), "on-color"),
    **dict.fromkeys(("block-cursor-background", "input-cursor-background", "border"), "accent"),
    **dict.fromkeys(("scrollbar", "scrollbar-hover", "scrollbar-active"), "muted"),
    "footer-key-foreground": "hint",
    "block-hover-background": "faded",
}
"""The color that each part of Textual's own widgets takes."""
_LEAST_SATURATION = 0.4
COLORS: dict[str, dict[str, str]] = {}
"""The colors of every theme made so far, by the name of the theme."""


def _theme(name: str, colors: str, *, dark: bool = True, dice: dict[str, str] = _DICE) -> Theme:
    """Make a theme from colors in the order of `_NAMES`, and record them in `COLORS`."""
    named = dict(zip(_NAMES, colors.split(), strict=True))
    do_cells_stand_out = dark and named["cell"] != named["bar"]
    edge = named["cell"] if do_cells_stand_out else named["muted"]
    palette = {"faded": named["cell"], **named, **dice, "edge": edge}
    COLORS[name] = palette
    widget_colors = {part: palette[color] for part, color in _WIDGET_PARTS.items()}
    return Theme(
        name=name,
        dark=dark,
        primary=named["accent"],
        background=named["table"],
        surface=named["table"],
        panel=named["cell"],
        foreground=named["ink"],
        variables=palette | widget_colors,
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
    # Exactly xterm's colors. Rounded to 256, the dark teals above all become one.
    _theme(
        "dark-256",
        "#303030 #121212 #005f5f #ffffff #d0d0d0 #87d7ff #87ffaf #ffd75f #ffafaf #000000",
        dice=_DICE_256 | {"faded": "#4e4e4e"},
    ),
    _theme(
        "light-256",
        "#eeeeee #d0d0d0 #afd7d7 #121212 #444444 #005faf #005f00 #875f00 #af0000 #ffffff",
        dark=False,
        dice=_DICE_256 | {"die-white": "#ffffff"},
    ),
    _theme(
        "contrast-256",
        "#000087 #000000 #000000 #ffffff #e4e4e4 #5fd7ff #5fff87 #ffff5f #ffafaf #000000",
        dice=_DICE_256 | {"faded": "#5f5f87"},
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
            "unknown": "#55ffff",
            "pip": "#ffff55",
            "cheek": "#ff5555",
            "silver": "#aaaaaa",
            "bronze": "#aa5500",
        },
    ),
]


def theme_for(
    chosen: str, color_system: str | None, *, no_color: bool, table: "Prize | None" = None
) -> Theme:
    """The nearest that a terminal can show to a learner's theme, with the table they have won."""
    name = _nearest_name(chosen, color_system, no_color=no_color)
    [theme] = (theme for theme in THEMES if theme.name == name)
    colors = dict(COLORS[name])
    if table and name in ("dark", "light"):
        for part in _TABLE_PARTS:
            colors[part] = _with_hue(colors[part], table.hue)
    elif table and name == "dark-256":
        colors["cell"] = table.tile
    else:
        return theme
    listed = " ".join(colors[part] for part in _NAMES)
    return _theme(f"{name}+{table.key}", listed, dark=theme.dark, dice=colors)


def _nearest_name(chosen: str, color_system: str | None, *, no_color: bool) -> str:
    if chosen == "usual":
        chosen = "dark"
    if color_system in ("standard", "windows"):
        return "sixteen"
    if no_color:
        return "gray" if chosen == "dark" else chosen
    if color_system == "256":
        return f"{chosen}-256"
    return chosen


def _with_hue(color: str, degrees: int) -> str:
    """Give a "#rrggbb" color another hue, and enough saturation for that to show."""
    old_rgb = [channel / 255 for channel in bytes.fromhex(color.removeprefix("#"))]
    _, lightness, saturation = colorsys.rgb_to_hls(*old_rgb)
    saturation = max(saturation, _LEAST_SATURATION)
    new_rgb = colorsys.hls_to_rgb(degrees / 360, lightness, saturation)
    return "#" + bytes(round(255 * channel) for channel in new_rgb).hex()
