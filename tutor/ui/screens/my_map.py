"""The child's own map, their fact grids, and their prizes."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region

from exercises.path import STOPS
from tutor.activities.practice.overview import GRID_SKILLS
from tutor.menus.my_map import MapPage, MyFacts
from tutor.menus.prizes import Shelf
from tutor.ui.art import facts, journey, prizes
from tutor.ui.art.path import scale_for
from tutor.ui.art.text import Block, Span, paragraph, stacked
from tutor.ui.screens.options import OptionsScreen, Step
from tutor.ui.screens.reading import TabbedScreen
from tutor.ui.widgets.art import Art

_STOPS = list(STOPS.values())


class Gallery(OptionsScreen[Step]):
    """Options that are drawn, on a page that scrolls. A tap points at one, and another takes it."""

    CSS_PATH = "my_map.tcss"
    BINDINGS = [
        Binding("left", "move(-1)", show=False),
        Binding("right", "move(1)", show=False),
        Binding("up", "move_a_row(-1)", show=False),
        Binding("down", "move_a_row(1)", show=False),
        Binding("home", "move(-999)", show=False),
        Binding("end", "move(999)", show=False),
    ]
    has_number_keys = False

    def body(self) -> ComposeResult:
        self._art = Art(self.draw)
        self._about = Art(self.draw_about, id="about")
        self._page = VerticalScroll(self._art, can_focus=False)
        yield from (self._page, self._about)

    def draw(self, width: int, _: int) -> Block:
        """Draw all the options. Each option's spans must have the action `point(place)`."""
        raise NotImplementedError

    def draw_about(self, width: int, _: int) -> Block:
        """Draw the words about the option that is pointed at."""
        raise NotImplementedError

    def show(self) -> None:
        self._art.redraw()
        self._about.redraw()
        self.call_after_refresh(self._scroll_to_pointer)

    def _starts(self) -> list[tuple[int, int]]:
        """The column and row where each option starts."""
        starts = journey.where_actions_start(self._art.lines)
        places = range(len(self.step.options))
        return [starts.get(f"point({place})", (0, 0)) for place in places]

    def _scroll_to_pointer(self) -> None:
        _, row = self._starts()[self.step.pointed_at]
        around_it = Region(0, max(row - 4, 0), width=1, height=14)
        self._page.scroll_to_region(around_it, animate=False)

    def action_move(self, by: int) -> None:
        last = len(self.step.options) - 1
        place = self.step.pointed_at + by
        self.point_at(min(max(place, 0), last))
        self.show_step(self.step)

    def action_move_a_row(self, direction: int) -> None:
        """Point at the nearest option in the row below, for 1, or in the row above, for -1."""
        starts = self._starts()
        here = self.step.pointed_at
        from_column, from_line = starts[here]
        distances = {}
        for place, (column, line) in enumerate(starts):
            # Options that start less than three lines apart count as being in one row.
            rows_away = (line - from_line) * direction // 3
            if rows_away > 0:
                distances[place] = rows_away, abs(column - from_column)
        nearest = min(distances, key=distances.__getitem__, default=here)
        self.action_move(nearest - here)

    def action_point(self, place: int) -> None:
        """A tap points at an option, or chooses it if it is pointed at already."""
        if place == self.step.pointed_at:
            self.action_choose(place)
        else:
            self.say("")
            self.point_at(place)
            self._art.redraw()
            self._about.redraw()
            self.bind_keys()
        self.tutor.ignore_repeats()


class JourneyScreen(Gallery[MapPage]):
    """The lands, one under another."""

    @property
    def enter_label(self) -> str:  # type: ignore[override]
        return "play" if _STOPS[self.step.pointed_at].game else "try it"

    def draw(self, width: int, _: int) -> Block:
        return journey.draw_journey(self.step.overview, _STOPS[self.step.pointed_at], width)

    def draw_about(self, width: int, _: int) -> Block:
        stop = _STOPS[self.step.pointed_at]
        option = self.step.options[self.step.pointed_at]
        heading = [Span(stop.title, "bold"), Span(f"   {option.detail}", "muted")]
        if stop.facts:
            return [heading, *facts.draw_chips(self.step.overview, stop.facts, width - 2)]
        return [heading, [Span(stop.example or "Win or lose, you pass!", "muted")]]


class ShelfScreen(Gallery[Shelf]):
    """The child's own prizes, and those on offer."""

    enter_label = "choose"

    def draw(self, width: int, _: int) -> Block:
        return prizes.draw_shelf(self.step.prizes, self.step.labels, self.step.pointed_at, width)

    def draw_about(self, width: int, _: int) -> Block:
        return paragraph(self.step.options[self.step.pointed_at].detail, width, "bold")


class FactsScreen(TabbedScreen[MyFacts]):
    """A grid for each operation."""

    def body(self) -> ComposeResult:
        yield from super().body()
        self._grid = Art(self._draw)
        yield self._grid

    async def show_tab(self) -> None:
        self._grid.redraw()

    def _draw(self, width: int, height: int) -> Block:
        skill = GRID_SKILLS[self.step.tabs.index(self.step.tab)]
        overview = self.step.overview
        how_to_read = paragraph(overview.grid(skill).reading, width, "muted")
        grid = facts.draw_grid(overview, skill, width - 2, scale_for(width, height))
        return stacked([grid, how_to_read, facts.draw_fact_key()], height)
