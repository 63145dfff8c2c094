"""Draw the README's picture from the real app, running on a pseudo-terminal.

python -m docs.make_screenshot
"""

from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from tests.benchmarks.course import Month
from tests.benchmarks.memories import MEMORIES
from tests.benchmarks.pupils import Pupil
from tests.terminal import Terminal
from tutor.learner.model.mastery import Mastery
from tutor.store.store import Store
from tutor.timing.clock import Clock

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
    with TemporaryDirectory() as folder, ExitStack() as stack:
        store = Store(Path(folder) / "progress.db", Clock().now)
        learner = store.add_learner("Example", 1)
        month = Month(Pupil(MEMORIES[2], 1, 3), Mastery(1)).run()
        today = Clock().now()
        for it in (it for it in month.log if it.day < month.log[0].day + timedelta(days=5)):
            at = today - timedelta(days=5) + (it.at - month.log[0].at)
            store.record(replace(it, learner_id=learner.id, at=at, day=at.date()))
        store.close()
        app = stack.enter_context(Terminal("--data-dir", folder, COLORTERM="truecolor"))
        app.wait("My map")
        app.idle(0.5)
        Path(__file__).with_name("screenshot.svg").write_text(as_svg(app.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
