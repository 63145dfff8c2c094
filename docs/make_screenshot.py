"""Draw the README's picture from the real app, running on a pseudo-terminal.

python -m docs.make_screenshot
"""

import re
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from tests.helpers import brute_force
from tests.terminal import Terminal

WIDTH, HEIGHT = 10, 20
HALVES = {"▀": 0, "▄": HEIGHT // 2}


def as_svg(screen: pyte.Screen) -> str:
    """Half blocks are drawn as rectangles, since fonts leave seams between them."""
    shapes, words = [], []
    for row in range(screen.lines):
        cells = [screen.buffer[row][column] for column in range(screen.columns)]
        x, y = 0, row * HEIGHT
        for (ink, paper, bold, half), run in groupby(
            cells, lambda it: (it.fg, it.bg, it.bold, HALVES.get(it.data))
        ):
            text = "".join(cell.data for cell in run)
            box = f'<rect x="{x}" width="{len(text) * WIDTH}"'
            shapes.append(f'{box} y="{y}" height="{HEIGHT}" fill="#{paper}"/>')
            if half is not None:
                shapes.append(f'{box} y="{y + half}" height="{HEIGHT // 2}" fill="#{ink}"/>')
            elif letters := [(x + at * WIDTH, it) for at, it in enumerate(text) if it != " "]:
                places = " ".join(str(place) for place, _ in letters)
                look = f'fill="#{ink}"' + ' font-weight="bold"' * bold
                shown = escape("".join(letter for _, letter in letters))
                words.append(f'<text x="{places}" y="{y + 15}" {look}>{shown}</text>')
            x += len(text) * WIDTH
    size = f"{screen.columns * WIDTH} {screen.lines * HEIGHT}"
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" width="800" font-size="16" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" shape-rendering="crispEdges">'
    )
    return "\n".join([head, *shapes, *words, "</svg>\n"])


def main() -> None:
    call = ("practice", "--learner", "guest", "--skill", "13-up", "--seed", 6)
    with (
        TemporaryDirectory() as folder,
        Terminal("--data-dir", folder, *call, COLORTERM="truecolor") as app,
    ):
        app.wait("skip lesson")
        app.type("\t")
        app.wait("mark / done")
        app.idle(1)
        dice = app.wait(lambda text: re.search(r"black (\d+).*black (\d+).*red (\d+)", text))
        first, second, red = map(int, dice.groups())
        found = set(brute_force([first, second], [red], 13)) - {first + second - red}
        app.type(" ".join(map(str, found)) + " \r")
        app.wait("You found")
        app.idle(0.3)
        Path(__file__).with_name("screenshot.svg").write_text(as_svg(app.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
