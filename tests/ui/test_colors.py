"""Colors that must differ still do, once a terminal has rounded them to what it can show."""

from itertools import combinations, product

import pytest
from rich.color import Color, ColorSystem

from exercises.prizes import PRIZES
from tutor.household.settings import THEME
from tutor.ui.theme import COLORS, theme_for

SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}
TABLES = [None, *(prize for prize in PRIZES.values() if not prize.hat)]
APART = [
    "table cell accent good hint oops",
    "table bar",
    "table die-black die-red die-green die-purple die-white faded",
    "basic advanced",
]
READABLE = {
    "table": "ink muted accent good hint oops",
    "bar": "ink muted hint good oops",
    "cell": "ink muted hint",
    **dict.fromkeys(("accent", "good", "hint", "oops"), "on-color"),
    **dict.fromkeys(("die-black", "die-red", "die-green", "die-purple"), "basic advanced"),
}


@pytest.fixture(
    params=list(product(THEME.values, SYSTEMS, TABLES)),
    ids=lambda it: f"{it[:2]} {it[2] and it[2].key}",
)
def shown(request):
    chosen, system, table = request.param
    theme = theme_for(chosen, system, no_color=False, table=table)
    return {
        name: Color.parse(color).downgrade(SYSTEMS[system]).get_truecolor()
        for name, color in COLORS[theme.name].items()
    }


def luminance(color):
    linear = (
        it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in color.normalized
    )
    return sum(share * it for share, it in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_colors_that_must_differ_do(shown):
    for names in APART:
        for one, other in combinations(names.split(), 2):
            distance = max(abs(a - b) for a, b in zip(shown[one], shown[other], strict=True))
            assert distance >= 20, (one, other)


def test_large_or_bold_text_has_the_contrast_that_wcag_asks(shown):
    for paper, inks in READABLE.items():
        for ink in inks.split():
            darker, lighter = sorted((luminance(shown[paper]), luminance(shown[ink])))
            assert (lighter + 0.05) / (darker + 0.05) >= 3, (ink, paper)


def test_each_die_is_its_own_color(shown):
    red, green, purple = (shown[f"die-{it}"] for it in ("red", "green", "purple"))
    assert max(shown["die-black"]) < 32 < 224 < min(shown["die-white"])
    assert red.red > 2 * max(red.green, red.blue) - 1
    assert green.green > 1.9 * max(green.red, green.blue)
    assert min(purple.red, purple.blue) > 1.9 * purple.green
