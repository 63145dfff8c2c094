"""The home screen: Pip, the day's four rounds, one big button and three small ones."""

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
from tutor.ui.art.rounds import draw_home
from tutor.ui.art.text import Block, Span, shortened
from tutor.ui.screens.frame import Key
from tutor.ui.screens.options import OptionsScreen
from tutor.ui.widgets.art import Art
from tutor.ui.widgets.buttons import QuickButton

_BUTTON_COUNT = 4


class HomeScreen(OptionsScreen[Home]):
    """The first four options are buttons. The other options are reached only by their keys."""

    CSS_PATH = "home.tcss"
    BINDINGS = [
        Binding("down,right", "app.focus_next", show=False),
        Binding("up,left", "app.focus_previous", show=False),
    ]
    enter_label = "start"

    def body(self) -> ComposeResult:
        self._top = Art(lambda width, height: draw_home(self.step.today, width, height))
        self._below = Art(self._draw_below, id="below")
        self._buttons = [QuickButton(name=str(place)) for place in range(_BUTTON_COUNT)]
        first, *others = self._buttons
        yield self._top
        yield Center(first, id="first")
        yield Horizontal(*others, id="others")
        yield self._below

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
        name = shortened(self.visit.learner.name, 36)
        stars = self.step.today.overview.earned.to_spend
        return Content.assemble(name, (f"   ★ {stars}", "bold $hint"))

    def keys(self) -> list[Key]:
        """The footer never shows Esc here, and it leaves out Enter when it is short of room."""
        *keys, back = super().keys()
        if not self.fit_in_footer(keys):
            keys[0] = keys[0].unlabeled()
        return [*keys, back.unlabeled()]

    def show(self) -> None:
        # The first button is the thing to do next, so it has the focus whenever home opens.
        if not self.focused:
            self.set_focus(self._buttons[0])
        self._top.redraw()
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Button):
            self.point_at(int(self.focused.name or 0))
        for place, button in enumerate(self._buttons):
            button.label = self._label(place)
        self._below.redraw()

    def _label(self, place: int) -> Content:
        """A button shows its key and its label. The big one, in place 0, adds its detail."""
        option = self.step.options[place]
        if place == self.step.pointed_at:
            key = (f"▶ {option.key} ", "")
        else:
            key = (f"  {option.key} ", "$hint")
        if place > 0:
            return Content.assemble(key, option.label)
        detail = (f"   {shortened(option.detail, 32)}", "not bold")
        return Content.assemble(key, option.label, detail)

    def _draw_below(self, width: int, _: int) -> Block:
        """Show the detail of a small button that is pointed at, or else warn the guest."""
        place = self.step.pointed_at
        text = ""
        if place > 0:
            text = self.step.options[place].detail
        elif self.visit.learner.is_guest:
            text = "You are the guest, so nothing is saved."
        return [[Span(shortened(text, width), "muted")]]

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_choose(int(event.button.name or 0))
