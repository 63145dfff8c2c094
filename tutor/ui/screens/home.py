"""The home screen: the companion, the path, today's plan and the week."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Horizontal
from textual.content import Content
from textual.widgets import Button

from exercises.errors import Refused
from tutor.learner.names import Learner
from tutor.menus.home import Home
from tutor.store.errors import StoreError
from tutor.ui.art import path
from tutor.ui.art.goal import draw_goal
from tutor.ui.art.icons import draw_icon
from tutor.ui.art.text import Block, Span, shortened
from tutor.ui.screens.frame import Key
from tutor.ui.screens.options import OptionsScreen
from tutor.ui.widgets.art import Art, as_content
from tutor.ui.widgets.buttons import QuickButton

_USUAL_OPTIONS, _MOST_OPTIONS = 6, 8


class HomeScreen(OptionsScreen[Home]):
    """A beginner's has a few buttons, with pictures."""

    CSS_PATH = "home.tcss"
    BINDINGS = [
        Binding("down,right", "app.focus_next", show=False),
        Binding("up,left", "app.focus_previous", show=False),
    ]
    enter_label = "start"

    def body(self) -> ComposeResult:
        self._top = Art(lambda width, height: path.draw_home(self.step.overview, width, height))
        self._below = Art(self._draw_below, id="below")
        self._buttons = [QuickButton(name=str(place)) for place in range(_MOST_OPTIONS)]
        first, *others = self._buttons
        yield from (
            self._top,
            Center(first, id="first"),
            Horizontal(*others, id="others"),
            self._below,
        )

    def on_mount(self) -> None:
        for learner in self.household.stale_reports():
            self.app.run_worker(partial(self._refresh_report, learner), thread=True)

    def _refresh_report(self, learner: Learner) -> None:
        from tutor.reports.formats import refresh_report

        household = self.household
        try:
            refresh_report(household.store, learner, household.clock.today(), household.documents())
        except (Refused, StoreError):
            # It is tried again when the app ends, where a failure is reported.
            household.changed.add(learner.id)

    @property
    def corner(self) -> Content:
        stars = (f"   ★ {self.step.overview.earned.stars}", "bold $hint")
        return Content.assemble(shortened(self.visit.learner.name, 36), stars)

    def keys(self) -> list[Key]:
        *keys, back = super().keys()
        if not self.fit_in_footer(keys):
            keys[0] = keys[0]._replace(label="")
        return [*keys, back._replace(label="")]

    def show(self) -> None:
        options = self.step.options
        self.set_class(self.step.is_simple, "-simple")
        self.set_class(len(options) > _USUAL_OPTIONS, "-crowded")
        for place, button in enumerate(self._buttons):
            button.display = place < len(options) and not options[place].is_hidden
        # It is for the thing to do next, so the pointer is there whenever home opens.
        if not (self.focused and self.focused.display):
            self.set_focus(self._buttons[0])
        self._top.redraw()
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Button):
            self.point_at(int(self.focused.name or 0))
        for place, button in enumerate(self._buttons[: len(self.step.options)]):
            button.label = self._label(place)
        self._below.redraw()

    def _label(self, place: int) -> Content:
        option, is_here = self.step.options[place], place == self.step.pointed_at
        key = f"{'▶' if is_here else ' '}{' ' * (not place)}{option.key} "
        if self.tutor.is_for_touch:
            key = f"{option.key} " * self.reads_aloud
        label = Content.assemble((key, "" if is_here else "$hint"), option.label)
        if not place:
            label = Content.assemble(label, (f"   {shortened(option.detail, 44)}", "not bold"))
        if self.step.is_simple and place:
            return as_content(draw_icon(option.key), self.app.theme) + "\n" + label
        return label

    def _draw_below(self, width: int, _: int) -> Block:
        if place := self.step.pointed_at:
            return [[Span(shortened(self.step.options[place].detail, width), "muted")]]
        if self.visit.learner.is_guest:
            return [[Span("You are the guest, so nothing is saved.", "muted")]]
        return draw_goal(self.step.overview.goal)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_choose(int(event.button.name or 0))
