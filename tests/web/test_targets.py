"""Everything that can be tapped, on every screen, is 44 px or more each way.

Chromium gives the grid and the size of a cell. Each screen is then laid out on that grid.
"""

import asyncio
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest
from textual.widgets import Button, DataTable, OptionList, Select, Switch, Tab

from tests.ui import tour
from tests.ui.conftest import no_freezing, screens  # noqa: F401
from tests.web.served import serving
from tests.web.tablet import LANDSCAPE, PORTRAIT, Tablet
from tutor.ui.widgets.art import Art

LEAST_PIXELS = 44


def targets(screen):
    """Each one's name, columns and rows."""
    for widget in (it for it in screen.query("*") if it.region.area and it.visible):
        if isinstance(widget, Button | Select | Switch | Tab):
            yield widget, *widget.region.size
        elif isinstance(widget, OptionList):
            heights = [len(str(it.prompt).split("\n")) for it in widget.options]
            yield from ((widget, widget.size.width, it) for it in heights)
        elif isinstance(widget, DataTable) and widget.can_focus:
            narrowest = min(
                it.get_render_width(widget) for it in widget.columns.values() if it.width
            )
            yield from ((widget, narrowest, it.height) for it in widget.rows.values())
            yield widget, narrowest, widget.header_height if widget.show_header else 2
        elif isinstance(widget, Art):
            cells = defaultdict(lambda: defaultdict(int))
            for row, line in enumerate(widget.lines):
                for span in (it for it in line if it.action):
                    cells[span.action][row] += len(span.text)
            yield from ((name, max(rows.values()), len(rows)) for name, rows in cells.items())


@pytest.mark.parametrize("viewport", [LANDSCAPE, PORTRAIT], ids=["on its side", "upright"])
def test_every_target_fits_a_finger(browser, folder, screens, household, ada, viewport):  # noqa: F811
    tour.give_a_history(household, ada)
    with serving(folder) as server:
        (tablet := Tablet(browser, viewport)).page.goto(server.url)
        tablet.wait("My map")
        grid, cell = (len(tablet.screen.rows[0]), len(tablet.screen.rows)), tablet.cell_pixels()

    async def too_small():
        found = []
        for name in tour.KEYS_FROM_HOME:
            async with screens(ada, size=grid, touch=True) as user:
                await tour.go_to(user, name)
                await tour.assert_fits(user)
                sizes = [
                    (it, wide * cell[0], tall * cell[1])
                    for it, wide, tall in targets(user.app.screen)
                ]
                assert sizes
                found += [(name, *it) for it in sizes if min(it[1:]) < LEAST_PIXELS]
        return found

    with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop.
        assert apart.submit(asyncio.run, too_small()).result() == []
