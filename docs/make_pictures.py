"""Draw the manual's pictures from the real app, on a pseudo-terminal and in Chromium.

python -m docs.make_pictures
"""

import re
import shutil
from base64 import b64encode
from datetime import timedelta
from html import escape
from itertools import groupby
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pyte
from playwright.sync_api import sync_playwright

from exercises.dice import black, red
from exercises.path import STOPS
from exercises.thirteen_up.solver import solve
from tests.benchmarks.generator import plain
from tests.benchmarks.sittings import START, Sittings
from tests.helpers import FakeClock
from tests.terminal import Terminal
from tests.web.served import serving_here
from tests.web.tablet import Tablet
from tutor.activities.core.prompt import Ask
from tutor.household.household import Household
from tutor.store.opening import open_store
from tutor.timing.clock import Clock

_WEAK_ON_EIGHTS = {"gap": STOPS["times-8"], "knows": 4, "start": 4}
TRAITS = {
    "Example A": {},
    "Example B": _WEAK_ON_EIGHTS,
    "Example C": {"knows": 4, "start": 4},
    "Example D": {"slips": 0.5},
    "Example E": _WEAK_ON_EIGHTS,
    "Example F": {"pace": 1.2},
}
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


def enroll(folder: str) -> None:
    """Simulated children, who have each practiced on most of the last twelve days."""
    clock, today = FakeClock(START - timedelta(days=1)), (Clock().now() - START).days
    store = open_store(Path(folder) / "progress.db", clock)
    for seed, (name, traits) in enumerate(TRAITS.items()):
        household = Household(store, clock, Random(seed), False)
        child = plain(seed, **traits)
        sittings = Sittings(household, child, child.traits.start, name)
        sittings.practice([day for day in range(today - 12, today) if (day + seed) % 4])
    store.close()


def save(app: Terminal, name: str) -> None:
    app.idle(2.5)
    path = Path(__file__).with_name("pictures") / f"{name}.svg"
    path.write_text(as_svg(app.screen), encoding="utf-8")


def press(app: Terminal, keys: str) -> None:
    for key in keys:
        app.type(key)
        app.idle(1)


def run_a_drill(app: Terminal) -> None:
    while "Race a friend" not in app.text:
        if "Lesson" in app.text:
            press(app, "\t")
        shown = re.findall(r"[+−] (black|red) (\d+)", app.text)
        dice = [(black if color == "black" else red)(int(value)) for color, value in shown]
        for number in solve(dice) if dice else ():
            press(app, f"{number} ")
        press(app, "\r" * ("Race a friend" not in app.text))


def draw_pages(folder: str) -> None:
    """Home, a roll and a miss, side by side in one picture."""
    with sync_playwright() as playwright, serving_here(Path(folder)) as server:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tablet = Tablet(browser, server, {"width": 400, "height": 680})
        tablet.tap("Example A")
        pictures = [tablet.page.screenshot()]
        tablet.tap("My map", "Skills", "13 Up")
        tablet.play(until=lambda view: view.prompt.ask is Ask.MARKS)
        for die in tablet.view.prompt.dice[:2]:
            tablet.touch(f'[data-do=number][data-place="{die.value}"]')
        tablet.settle()
        pictures.append(tablet.page.screenshot())
        tablet.tap("Back", "Times tables")
        tablet.play(until=lambda view: view.prompt.ask is Ask.LINE and not view.prompt.in_lesson)
        tablet.pad("1")
        tablet.tap("Check")
        pictures.append(tablet.page.screenshot())
        tablet.close()
        sheet = browser.new_page(viewport={"width": 3 * 410 + 10, "height": 700})
        images = (
            f'<img src="data:image/png;base64,{b64encode(png).decode()}">' for png in pictures
        )
        style = "body{display:flex;gap:10px;margin:10px;background:#556} img{border-radius:16px}"
        sheet.set_content(f"<style>{style}</style>{''.join(images)}")
        sheet.screenshot(path=Path(__file__).with_name("pictures") / "pages.png")


def main() -> None:
    with TemporaryDirectory() as folder:
        enroll(folder)
        with Terminal("--data-dir", folder, COLORTERM="truecolor") as app:
            app.wait("Who is playing?")
            press(app, "\r")
            for name, keys in (("home", ""), ("report", "5"), ("class", "g"), ("question", "1")):
                press(app, keys)
                press(app, "\t" * ("Lesson ·" in app.text))
                save(app, name)
                press(app, "\x1b" * bool(keys))
            press(app, "42")
            run_a_drill(app)
            save(app, "results")
        draw_pages(folder)


if __name__ == "__main__":
    main()
