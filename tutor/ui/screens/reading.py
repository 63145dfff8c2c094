"""Sections to read, under tabs: a report, a table, or a few lines."""

from collections.abc import Iterator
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
                await self._replace_tabs()
            self._tabs.display = len(self._tab_names) > 1
            self.set_class(not self._tabs.display, "-no-tabs")
            if self._tab_names:
                self._tabs.active = f"tab-{self._tab_names.index(self.step.tab)}"
        await self.show_tab()
        self.bind_keys()

    async def _replace_tabs(self) -> None:
        self._tab_names = self.step.tabs
        await self._tabs.clear()
        for place, name in enumerate(self._tab_names):
            await self._tabs.add_tab(Tab(Content(name), id=f"tab-{place}"))

    async def show_tab(self) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        if len(self.step.tabs) <= 1:
            return super().keys()
        next_tab = partial(self._turn, 1)
        previous_tab = partial(self._turn, -1)
        return [
            Key("tab", "next", next_tab, repeats=True),
            Key("right", "", next_tab, repeats=True),
            Key("shift+tab", "", previous_tab, repeats=True),
            Key("left", "", previous_tab, repeats=True),
            *super().keys(),
        ]

    def _turn(self, by: int) -> None:
        tabs = self.step.tabs
        place = tabs.index(self.step.tab) + by
        self._open_tab(tabs[place % len(tabs)])

    def on_tabs_tab_activated(self) -> None:
        tab = self._tabs.active_tab
        if tab and tab.label_text != self.step.tab:
            self._open_tab(tab.label_text)

    def _open_tab(self, name: str) -> None:
        self.step.place.tab = name
        self.step.place.sort = None
        self.show()
        self.read_aloud()


class ReadingScreen(TabbedScreen[Show]):
    """Tables sort by a click on a heading, and their rows open."""

    _shown: list[Section] | None = None
    _outline: object = None
    """The heading of each section on show, and the kinds of its parts."""
    _is_reading = False
    _must_rebuild = False
    """Whether the data has changed again since the thread began to read it."""

    def body(self) -> ComposeResult:
        yield from super().body()
        self._page = VerticalScroll(id="page")
        yield self._page

    @property
    def _main_table(self) -> Table | None:
        """The table that has the cursor, which is always in the first section.

        It is one whose rows open, or one that begins the only section.
        """
        sections = self.step.in_view
        if not sections:
            return None
        parts = sections[0].parts
        for part in parts:
            begins_the_only_section = len(sections) == 1 and part is parts[0]
            if isinstance(part, Table) and (part.subjects or begins_the_only_section):
                return part
        return None

    async def show_tab(self) -> None:
        sections = self.step.in_view
        if sections == self._shown:
            return
        self._shown = sections
        has_main_table = self._main_table is not None
        outline = [_outline_of(section) for section in sections]
        has_same_outline = outline == self._outline
        self._outline = outline
        if has_main_table and has_same_outline and _is_one_part_and_words(sections):
            self._update_in_place(sections[0])
        else:
            await self._replace_widgets(sections, has_main_table)

    def _update_in_place(self, section: Section) -> None:
        """Keep the widgets, so that the cursor stays where it is."""
        paragraphs = iter(self._page.query(".words").results(Static))
        for part in section.parts:
            if isinstance(part, Words):
                paragraph = next(paragraphs)
                paragraph.update(Content(str(part)))
                paragraph.set_classes(f"words {part.weight}")
            elif isinstance(part, Table):
                self._page.query_one(TableView).show(part, self.step.place.sort)
                self._page.query_one(".footnote", Static).update(Content(part.footnote))

    async def _replace_widgets(self, sections: list[Section], has_main_table: bool) -> None:
        self.set_focus(None)
        await self._page.remove_children()
        await self._page.mount_all(self._widgets_of(sections))
        self._page.scroll_home(animate=False)
        for place, view in enumerate(self._page.query(TableView)):
            is_main = has_main_table and place == 0
            view.can_focus = is_main
            view.show_cursor = is_main
            view.set_class(is_main, "-main")
        to_focus = self._page.query_one(TableView) if has_main_table else self._page
        self.set_focus(to_focus, scroll_visible=False)

    def _widgets_of(self, sections: list[Section]) -> Iterator[Widget]:
        for section in sections:
            if section.heading:
                yield Static(Content(section.heading), classes="heading")
            for part in section.parts:
                yield from self._widgets_of_part(part)

    def _widgets_of_part(self, part: Part) -> Iterator[Widget]:
        if isinstance(part, Words):
            yield Static(Content(str(part)), classes=f"words {part.weight}")
        elif isinstance(part, Table):
            yield TableView(part, self.step.place.sort)
            yield Static(Content(part.footnote), classes="quiet footnote")
        else:
            yield Art(partial(draw_part, part))

    def on_resize(self) -> None:
        for view in self.query(TableView):
            view.fit()

    def keys(self) -> list[Key]:
        table = self._main_table
        keys = super().keys()
        if table and table.subjects and self.step.open_row:
            keys.insert(0, Key("enter", self.step.open_label, self._open_row))
        if table:
            label = "" if self.step.tabs else "sort"
            sort = Key("o", label, self._sort_by_next, repeats=True)
            keys.insert(-2, sort)  # It goes before help and back.
        if not self.fit_in_footer(keys):  # The tabs can be seen, so their key needs a label least.
            keys = [key.unlabeled() if key.name == "tab" else key for key in keys]
        return keys

    def _open_row(self) -> None:
        view = self._page.query_one(TableView)
        if self.step.open_row and view.table.subjects:
            subject = view.table.subjects[view.cursor_row]
            self.reply(self.step.open_row(subject))

    def on_data_table_row_selected(self) -> None:
        self.act(self._open_row)

    def _sort_by_next(self) -> None:
        table = self._main_table
        sort = self.step.place.sort
        column = sort[0] if sort else 0
        next_column = (column + 1) % len(table.columns) if table else 0
        self._sort_by(next_column)

    def on_data_table_header_selected(self, event: DataTable.HeaderSelected) -> None:
        self._sort_by(event.column_index)

    def _sort_by(self, column: int) -> None:
        self.step.place.sort_by(column)
        self._shown = None
        self.show()

    def data_changed(self) -> None:
        """Build the page again in a thread, since reading the data can be slow.

        A change meanwhile does not restart the thread, which steady changes would never let
        finish. The page is built once more when the thread is done.
        """
        self._must_rebuild = True
        if self.step.build_again and not self._is_reading:
            self._is_reading = True
            self._must_rebuild = False
            self.run_worker(self._rebuild, thread=True)

    def _rebuild(self) -> None:
        before = self.step
        step: Page = before
        with suppress(StoreError):  # What cannot be read just now stays as it was shown.
            if before.build_again:
                step = before.build_again()
        self.tutor.queue_from_thread(partial(self._have_read, before, step))

    def _have_read(self, before: Page, step: Page) -> None:
        """Show the page that the thread built, unless the screen has moved on from `before`."""
        self._is_reading = False
        if self.is_attached:
            if self.step is before:
                self.show_step(step)
            if self._must_rebuild:
                self.data_changed()


def _outline_of(section: Section) -> object:
    return section.heading, [type(part) for part in section.parts]


def _is_one_part_and_words(sections: list[Section]) -> bool:
    """Whether there is just one section, with just one part that is not words."""
    if len(sections) != 1:
        return False
    others = [part for part in sections[0].parts if not isinstance(part, Words)]
    return len(others) == 1
