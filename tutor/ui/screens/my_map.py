"""The child's own map, their fact grids, and their prizes."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region

from exercises.path import STOPS
from tutor.activities.practice.overview import GRID_SKILLS
from tutor.menus.my_map import Journey, MyFacts
from tutor.menus.prizes import Shelf
from tutor.ui.art import journey, path, prizes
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
        """Each option's spans have the action `point(place)`."""
        raise NotImplementedError

    def draw_about(self, width: int, _: int) -> Block:
        raise NotImplementedError

    def show(self) -> None:
        self._art.redraw()
        self._about.redraw()
        self.call_after_refresh(self._scroll_to_pointer)

    def _places(self) -> dict[int, tuple[int, int]]:
        """The column and row where each option starts."""
        starts = journey.where_actions_start(self._art.lines)
        return {at: starts.get(f"point({at})", (0, 0)) for at in range(len(self.step.options))}

    def _scroll_to_pointer(self) -> None:
        _, row = self._places()[self.step.pointed_at]
        self._page.scroll_to_region(Region(0, max(row - 4, 0), 1, 14), animate=False)

    def action_move(self, by: int) -> None:
        self.point_at(min(max(self.step.pointed_at + by, 0), len(self.step.options) - 1))
        self.take(self.step)

    def action_move_a_row(self, by: int) -> None:
        places = self._places()
        column, row = places[here := self.step.pointed_at]
        beyond = [at for at, (_, other) in places.items() if (other - row) * by > 2]
        nearest = min(
            beyond,
            key=lambda at: (abs(places[at][1] - row) // 3, abs(places[at][0] - column)),
            default=here,
        )
        self.action_move(nearest - here)

    def action_point(self, place: int) -> None:
        if place == self.step.pointed_at:
            self.action_choose(place)
        else:
            self.say("")
            self.point_at(place)
            self._art.redraw()
            self._about.redraw()
            self.bind_keys()
        self.tutor.ignore_repeats()


class JourneyScreen(Gallery[Journey]):
    """The lands, one under another."""

    @property
    def enter_label(self) -> str:  # type: ignore[override]
        return "play" if _STOPS[self.step.pointed_at].game else "try it"

    def draw(self, width: int, _: int) -> Block:
        return journey.draw_journey(self.step.overview, _STOPS[self.step.pointed_at], width)

    def draw_about(self, width: int, _: int) -> Block:
        stop = _STOPS[self.step.pointed_at]
        option = self.step.options[self.step.pointed_at]
        said = [Span(stop.title, "bold"), Span(f"   {option.detail}", "muted")]
        if stop.facts:
            return [said, *path.draw_chips(self.step.overview, stop.facts, width - 2)]
        return [said, [Span(stop.example or "Win or lose, you pass!", "muted")]]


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
        reading = self.step.overview.grid(skill).reading
        grid = path.draw_grid(self.step.overview, skill, width - 2, path.scale_for(width, height))
        return stacked([grid, paragraph(reading, width, "muted"), path.draw_fact_key()], height)
