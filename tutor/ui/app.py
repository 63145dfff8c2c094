"""The app: it starts, shows each step of the one dialog that is the whole program, and ends."""

from __future__ import annotations

import asyncio
import gc
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.align import Align
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from tutor.store.errors import CannotGoOn, StoreError
from tutor.store.patience import Patience
from tutor.ui import terminal
from tutor.ui.delivery import QUIT_KEYS, Delivering
from tutor.voice.voices import Voice

# The first frame is painted before any of these is imported.
if TYPE_CHECKING:
    from tutor.household.household import Household
    from tutor.learner.names import Learner
    from tutor.menus.steps import Page, SlowWork
    from tutor.menus.visit import Opening
    from tutor.ui.screens.frame import AnyFrame

Arrival = Callable[[], "tuple[Household, Learner | None]"]
"""Opens the household, and says who is playing."""

_CHECK_SECONDS = 0.5
"""How often the app checks for changes that no key announces."""
_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "tab": "Tab", "space": "Space"}


class FirstFrame(Screen[None]):
    """What shows while the store is being opened."""

    def compose(self) -> ComposeResult:
        yield Static(" Dice Tutor", id="first-title")
        yield Static("Getting the dice out…", id="opening")


class DiceTutor(Delivering):
    """Runs the dialog in a terminal, with a screen for each of its steps."""

    TITLE = "Dice Tutor"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    quick_work_seconds: float | None = 0.3
    """Slow work that takes longer gets a screen that says so."""
    _event_loop: asyncio.AbstractEventLoop | None = None
    _told_to_end = False

    def __init__(
        self,
        arrival: Arrival,
        patience: Patience,
        opening: Opening | None = None,
        voice: Voice | None = None,
    ) -> None:
        super().__init__(voice)
        self._arrival = arrival
        self._opening = opening
        self._patience = patience
        self._has_painted = asyncio.Event()
        self._current: AnyFrame | None = None
        """The screen of the step that is waiting, under any help that covers it."""
        self._shown_version: object = None
        self._is_working = False
        self._unshown_sentences: list[str] = []
        """What the dialog has said since the last page. It is shown with the next one."""

    # Starting and ending

    def launch(self) -> None:
        """Run until the app ends. A crash is raised here, once the terminal is restored."""
        terminal.read_bad_bytes_leniently()
        say_on_the_terminal = self._patience.say
        try:
            self.run()
        finally:
            self._patience.say = say_on_the_terminal
            self._leave()
        if self.crash:
            raise self.crash

    def on_mount(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self._suspend = terminal.take_over_suspending(self, partial(self._note_focus, True))
        self._patience.say = self._say_why_we_wait
        self.watch_input(self._stop_waiting_on_quit)
        self.push_screen(FirstFrame())
        self.inputs.add_first(self._begin)
        self.run_worker(self.inputs.run(), group="inputs")
        if self._told_to_end:
            self.quit()

    def on_ready(self) -> None:
        self.screen.call_after_refresh(self._has_painted.set)

    async def _begin(self) -> None:
        """Once the first frame is on show, do the slow imports and start the dialog."""
        await self._has_painted.wait()
        household, learner = self._arrival()
        from tutor.activities.core.device import Device
        from tutor.menus.conversation import Conversation
        from tutor.menus.home import whole_app
        from tutor.menus.visit import Visit

        player = learner or household.only_learner()
        self.visit = Visit(household, Device.KEYS, player, self.narrator.voice)
        self._conversation = Conversation(whole_app(self.visit, self._opening), self.hand_over)
        self.is_open = True
        self.reply(None)
        self.later(_CHECK_SECONDS, self._check_for_changes)
        gc.freeze()
        # At the default threshold, reading a class's answers would set off hundreds of collections.
        gc.set_threshold(20_000)
        gc.enable()

    def suspend_job(self) -> None:
        self._suspend()

    def end_soon(self) -> None:
        """Ask the app to quit. A signal handler may call this at any moment."""
        self._told_to_end = True
        self._patience.cut_short()
        if self._event_loop:
            with suppress(RuntimeError):  # The loop has ended already.
                self._event_loop.call_soon_threadsafe(self.quit)

    def quit(self) -> None:
        """Save progress before exiting, since a terminal that is closing may hold up the exit."""
        self._leave()
        self.exit()

    def _leave(self) -> None:
        """End the dialog, which saves any work under way. A second call does nothing."""
        was_open = self.is_open
        self.is_open = False
        if was_open:
            self.narrator.hush(go_on=False)
            with suppress(CannotGoOn):  # The store reports this when it is closed.
                self._conversation.end()
                self.visit.end_left_set()

    # Waiting for the store

    def _say_why_we_wait(self, reason: str) -> None:
        """Say why a save is held up. An empty reason means that the wait is over.

        A save in the main thread blocks the event loop, so that nothing can move past it. The
        reason is then painted by hand over the whole window, which also hides the dice.
        """
        if threading.current_thread() is not threading.main_thread():
            if self.is_open:
                self.call_later(self.frame.say, reason)
        elif reason:
            self._show_at_once([reason, "Please wait. I will keep trying."])
        else:
            self.drop_input_so_far()
            self.screen.refresh(layout=True)

    def _show_at_once(self, sentences: list[str]) -> None:
        style = self.screen.rich_style
        text = Text("\n\n".join([*sentences, "Ctrl+C stops."]), style=style, justify="center")
        centered = Align.center(text, style, vertical="middle", height=self.size.height)
        self.paint_at_once(centered)
        if self._current and self._current.reads_aloud:
            self.narrator.say(sentences, self._current.speech_ended)

    def _stop_waiting_on_quit(self, message: Message) -> None:
        """This runs in the thread that reads keys, so it works while a save blocks the loop."""
        if isinstance(message, events.Key) and message.key in QUIT_KEYS:
            self._patience.cut_short()

    # Showing steps

    def reply(self, value: object) -> None:
        from tutor.menus.steps import SlowWork

        if not self.is_open:
            return
        sentences, step = self._conversation.reply(value)
        self._unshown_sentences += sentences
        self._is_working = isinstance(step, SlowWork)
        if step is None:
            self.quit()
        elif isinstance(step, SlowWork):
            self.inputs.add_first(partial(self._work, step))
        else:
            self._show_page(step)

    def _show_page(self, page: Page) -> None:
        """Update the screen in place if it is showing the same page, and otherwise replace it."""
        from tutor.ui.screens import screen_for

        notice = " ".join(self._unshown_sentences)
        self._unshown_sentences = []
        self.use_learners_theme()
        self._shown_version = self._version
        if self._current and self._current.step.place is page.place:
            self._current.show_step(page)
        else:
            self._switch_to(screen_for(page))
        if notice and self._current:
            self.ignore_repeats()
            self._current.say(notice)

    def _switch_to(self, screen: AnyFrame) -> None:
        """Replace the current screen, and close any help that covers it."""
        self.narrator.hush(go_on=False)
        self.ignore_repeats()
        while self._current and self.screen is not self._current:
            self.pop_screen()
        self._current = screen
        self.switch_screen(screen)
        self.inputs.add_first(self.let_messages_settle)

    def lay_over(self, screen: Screen[None]) -> None:
        self.push_screen(screen)
        self.inputs.add_first(self.let_messages_settle)

    def help_on(self, page: str) -> Screen[None]:
        from tutor.ui.screens.overlays import Help

        return Help(page)

    async def _work(self, step: SlowWork) -> None:
        """Do the work in a thread. Input waits for quick work, and slow work gets a screen."""
        from tutor.ui.screens.waiting import Waiting

        waiting = Waiting(step)
        worker = self.run_worker(waiting.work, thread=True)
        work = asyncio.ensure_future(worker.wait())

        def go_on() -> None:
            if not (waiting.is_given_up or work.cancelled() or work.exception()):
                self.visit.household.reload()
                self.reply(work.result())

        await asyncio.wait([work], timeout=self.quick_work_seconds)
        if work.done():
            go_on()
        else:
            self._switch_to(waiting)
            work.add_done_callback(lambda _: self.inputs.add(go_on))

    def hand_over(self, path: Path) -> str:
        """Open a page that has been saved, where that can be done. Returns what to say."""
        from tutor.household.desktop import open_in_browser

        if path.suffix == ".html":
            open_in_browser(path.resolve().as_uri())
        return f"Saved in {path.parent} as {path.name}"

    def get_key_display(self, binding: Binding) -> str:
        return _KEY_NAMES.get(binding.key) or super().get_key_display(binding)

    # Following the data

    @property
    def _version(self) -> object:
        """A value that changes whenever the data or the date does."""
        household = self.visit.household
        return household.store.database.cache.version, household.clock.today()

    def _check_for_changes(self) -> None:
        """Notice what no key announces: a sleep, a new day, or another window's work."""
        if self.is_open and not self._is_working:
            self.notice_sleep()
            self.visit.household.reload()
            with suppress(StoreError):  # What cannot be read just now stays as it was shown.
                self.follow_changes()
            self.frame.show_header()
            if trouble := self.visit.voice.take_trouble():
                self.frame.say(trouble)
        self.later(_CHECK_SECONDS, self._check_for_changes)

    def follow_changes(self) -> None:
        from tutor.menus.visit import BackHome

        if self._is_working or not (self.is_open and self._current):
            return
        try:
            if not self._current.is_asking:
                self.visit.check_learner()
            if self._shown_version != self._version:
                self._shown_version = self._version
                self.visit.check_pin(must_see=False)
                self.use_learners_theme()
                self._current.data_changed()
        except BackHome as reason:
            self.reply(reason)
