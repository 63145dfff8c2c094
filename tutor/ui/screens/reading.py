"""Sections to read, under tabs: a report, a table, or a few lines."""

from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import DataTable, Static, Tab, Tabs

from tutor.menus.steps import Page, Show
from tutor.reports.parts import Part, Section, Words
from tutor.reports.table import Table
from tutor.store.errors import StoreError
from tutor.ui.art.report import draw_part
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.art import Art
from tutor.ui.widgets.tables import TableView

Step = TypeVar("Step", bound=Show)


class TabbedScreen(Frame[Step]):
    """The tabs of a page to read. `show_tab` fills in the one that is open."""

    CSS_PATH = "reading.tcss"

    def body(self) -> ComposeResult:
        self._tabs = Tabs()
        self._tab_names = list[str]()
        self._tabs.can_focus = False
        yield self._tabs

    def show(self) -> None:
        self.call_later(self._show_all)

    async def _show_all(self) -> None:
        with self._tabs.prevent(Tabs.TabActivated):
            if self._tab_names != self.step.tabs:
                self._tab_names = self.step.tabs
                await self._tabs.clear()
                for place, name in enumerate(self._tab_names):
                    await self._tabs.add_tab(Tab(Content(name), id=f"tab-{place}"))
            self._tabs.display = bool(self._tab_names[1:])
            self.set_class(not self._tabs.display, "-no-tabs")
            if self._tab_names:
                self._tabs.active = f"tab-{self._tab_names.index(self.step.tab)}"
        await self.show_tab()
        self.bind_keys()

    async def show_tab(self) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        if not self.step.tabs[1:]:
            return super().keys()
        steps = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}
        turning = (
            Key(key, "next" if key == "tab" else "", partial(self._turn, by), repeats=True)
            for key, by in steps.items()
        )
        return [*turning, *super().keys()]

    def _turn(self, by: int) -> None:
        tabs = self.step.tabs
        self._open_tab(tabs[(tabs.index(self.step.tab) + by) % len(tabs)])

    def on_tabs_tab_activated(self) -> None:
        if self._tabs.active_tab and self._tabs.active_tab.label_text != self.step.tab:
            self._open_tab(self._tabs.active_tab.label_text)

    def _open_tab(self, name: str) -> None:
        self.step.place.tab = name
        self.step.place.sort = None
        self.show()
        self.read_aloud()


class ReadingScreen(TabbedScreen[Show]):
    """Tables sort by a click on a heading, and their rows open."""

    _shown: list[Section] | None = None
    _layout: object = None
    _is_reading = _must_read_again = False

    def body(self) -> ComposeResult:
        yield from super().body()
        self._page = VerticalScroll(id="page")
        yield self._page

    @property
    def _main_table(self) -> Table | None:
        """The one that has the cursor: the page's only part, or its first with rows that open."""
        parts = [part for section in self.step.in_view[:1] for part in section.parts]
        is_alone = len(self.step.in_view) == 1
        for table in (part for part in parts if isinstance(part, Table)):
            if table.subjects or (is_alone and table is parts[0]):
                return table
        return None

    async def show_tab(self) -> None:
        sections = self.step.in_view
        if sections == self._shown:
            return
        self._shown = sections
        table = self._main_table
        layout = [(section.heading, list(map(type, section.parts))) for section in sections]
        is_same_page = layout == self._layout
        self._layout = layout
        if table and is_same_page and len(sections) == 1 and self._can_update(sections[0]):
            self._update(sections[0])
            return
        self.set_focus(None)
        await self._page.remove_children()
        await self._page.mount_all(
            widget for section in sections for widget in self._widgets(section)
        )
        self._page.scroll_home(animate=False)
        for place, view in enumerate(self._page.query(TableView)):
            view.can_focus = view.show_cursor = bool(table) and not place
            view.set_class(view.can_focus, "-main")
        self.set_focus(self._page.query_one(TableView) if table else self._page, False)

    def _can_update(self, section: Section) -> bool:
        others = [part for part in section.parts if not isinstance(part, Words)]
        return len(others) == 1

    def _update(self, section: Section) -> None:
        """In place, so that the cursor stays where it is."""
        paragraphs = iter(self._page.query(".words").results(Static))
        for part in section.parts:
            if isinstance(part, Words):
                paragraph = next(paragraphs)
                paragraph.update(Content(str(part)))
                paragraph.set_classes(f"words {part.weight}")
            elif isinstance(part, Table):
                self._page.query_one(TableView).show(part, self.step.place.sort)
                self._page.query_one(".footnote", Static).update(Content(part.footnote))

    def _widgets(self, section: Section) -> list[Widget]:
        heading = [Static(Content(section.heading), classes="heading")] if section.heading else []
        return [*heading, *(widget for part in section.parts for widget in self._of_part(part))]

    def _of_part(self, part: Part) -> list[Widget]:
        if isinstance(part, Words):
            return [Static(Content(str(part)), classes=f"words {part.weight}")]
        if isinstance(part, Table):
            footnote = Static(Content(part.footnote), classes="quiet footnote")
            return [TableView(part, self.step.place.sort), footnote]
        return [Art(partial(draw_part, part))]

    def on_resize(self) -> None:
        for view in self.query(TableView):
            view.fit()

    def keys(self) -> list[Key]:
        table = self._main_table
        keys = super().keys()
        if table and table.subjects and self.step.open_row:
            keys.insert(0, Key("enter", self.step.open_label, self._open_row))
        if table:
            is_shown = not self.step.tabs
            keys.insert(-2, Key("o", "sort" if is_shown else "", self._sort_by_next, repeats=True))
        if not self.fit_in_footer(keys):  # The tabs can be seen, so they need the word least.
            keys = [key._replace(label="") if key.name == "tab" else key for key in keys]
        return keys

    def _open_row(self) -> None:
        view = self._page.query_one(TableView)
        if self.step.open_row and view.table.subjects:
            self.reply(self.step.open_row(view.table.subjects[view.cursor_row]))

    def on_data_table_row_selected(self) -> None:
        self.act(self._open_row)

    def _sort_by_next(self) -> None:
        table = self._main_table
        sort = self.step.place.sort
        self._sort_by(((sort[0] if sort else 0) + 1) % len(table.columns) if table else 0)

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        self._sort_by(event.column_index)

    def _sort_by(self, column: int) -> None:
        """The same column again turns it around."""
        self.step.place.sort = column, self.step.place.sort == (column, False)
        self._shown = None
        self.show()

    def follow(self) -> None:
        """Reading again can be slow. It is done aside, and steady change cannot starve it."""
        self._must_read_again = True
        if self.step.build_again and not self._is_reading:
            self._is_reading = True
            self._must_read_again = False
            self.run_worker(self._read_again, thread=True)

    def _read_again(self) -> None:
        before = self.step
        step: Page = before
        with suppress(StoreError):  # What cannot be read just now stays as it was shown.
            step = step.build_again() if step.build_again else step
        self.app.call_later(self.tutor.inputs.add, partial(self._have_read, before, step))

    def _have_read(self, before: Page, step: Page) -> None:
        self._is_reading = False
        if self.is_attached:
            if self.step is before:
                self.take(step)
            if self._must_read_again:
                self.follow()
