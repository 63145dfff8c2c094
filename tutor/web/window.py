"""One tab's use of the app: it hands each reply to the dialog, and renders the step that follows.

Everything here runs in the tab's own thread, one call at a time.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from exercises.errors import Illegal, Refused
from tutor.menus.conversation import Conversation
from tutor.menus.home import whole_app
from tutor.menus.returning import returning, way_back_to
from tutor.menus.steps import PickFile, SlowWork
from tutor.menus.visit import BackHome, Visit
from tutor.store.errors import CannotGoOn, StoreError
from tutor.timing.device_clock import DeviceClock
from tutor.web.files import Files, Offer
from tutor.web.narration import Narration
from tutor.web.rendering import render
from tutor.web.replies import Hello, Reply
from tutor.web.views import view_for
from tutor.web.views.overlays import HelpView
from tutor.web.views.view import Answer, AnyView, View
from tutor.web.waiting import Waiting

_NOT_ACTS = ("tick", "typing", "hear")
"""These replies do not clear the notice that is on show."""
_NOT_TAPS = ("tick", "away", "gap", "here", "voice")
"""A page sends these by itself, so they do not show that anyone is there."""


class Window:
    """Shows one step at a time, as the terminal's app does."""

    def __init__(self, visit: Visit, clock: DeviceClock, files: Files, waiting: Waiting) -> None:
        self._clock = clock
        self._files = files
        self._waiting = waiting
        self.visit = visit
        self.step = ""
        """Names what is on show. It changes whenever a reply would mean something else."""
        self.heard = 0
        """The number of the last reply."""
        self.notice = ""
        self.offer: Offer | None = None
        self._views: list[AnyView] = []
        """The view of the dialog's step, and any help that lies over it."""
        self._narration = Narration(self.visit)
        self._position: object = None
        """The view and its position when `step` was last named."""
        self._shown_version: object = None
        self._shown_news: object = None
        self._offers_are_for: object = None

    @property
    def _is_away(self) -> bool:
        return not self.visit.presence.is_looking

    @property
    def view(self) -> AnyView:
        return self._views[-1]

    # Starting and ending

    def begin(self, hello: Hello) -> None:
        """Start the dialog, and go back to where the page says that it was."""
        visit = self.visit
        named = visit.household.store.player(hello.learner)
        visit.start_as(named)
        visit.voice.exists = hello.has_voice
        is_back = not named.is_guest
        opening = partial(returning, hello.way_back) if is_back else None
        self._conversation = Conversation(whole_app(self.visit, opening), self._hand_over)
        self._answer(None)

    def come_back(self, hello: Hello) -> None:
        """The page has connected again.

        If it was reloaded, it has lost its count of the time, so that counts as looking away.
        A page that was only cut off has kept the time itself.
        """
        self.visit.voice.exists = hello.has_voice
        self._turn_away_strangers()
        if hello.is_reloaded:
            self._look_away()
            self._look_again()
            self._position = None  # The page counts from nothing again, so this is a new step.
        self._catch_up()

    def _turn_away_strangers(self) -> bool:
        """Leave the page if whoever was here is no longer signed in. Returns True if it did."""
        try:
            self.visit.check_sign_in()
        except BackHome as reason:
            self._answer(reason)
            return True
        return False

    def end(self) -> None:
        """Leave whatever is under way, which keeps its work."""
        with suppress(CannotGoOn):
            self._conversation.end()
            self.visit.end_left_set()
            self.visit.household.store.refresh_snapshots()

    # Replies

    def take(self, reply: Reply) -> None:
        """Act on a reply, unless it is a repeat, or is a tap on a step that has gone."""
        if reply.number <= self.heard:
            return
        self.heard = reply.number
        if self._turn_away_strangers():
            return
        if reply.do not in _NOT_TAPS:
            self.visit.note_tap()
        is_current = reply.step == self.step
        if is_current:
            self._let_time_pass(reply)
        if reply.do == "away":
            self._look_away()
        elif reply.do == "gap":
            self._note_gap(is_current=is_current)
        elif reply.do == "here":
            self._look_again()
            self._catch_up()
        elif reply.do == "voice":
            self._note_voice(reply.what)
        elif is_current:
            self._look_again()
            if reply.do not in _NOT_ACTS:
                self.notice = ""
                self.offer = None
            self._act(partial(self._obey, reply), is_harmless=reply.do == "back")

    def _obey(self, reply: Reply) -> None:
        """Handle hearing again and help here, and pass any other reply to the view on top."""
        outcome: Answer | AnyView | None = None
        if reply.do == "hear":
            self._narration.say_it_all_again()
        elif reply.do == "back" and len(self._views) > 1:
            self._views.pop()
            self.view.looked_back()
        elif reply.do == "help" and len(self._views) == 1:
            outcome = HelpView(self.view.help_page, self.visit)
        else:
            outcome = self.view.take(reply)
        if isinstance(outcome, View):
            self.view.covered()
            self._views.append(outcome)
        elif outcome:
            self._answer(outcome.value)

    def _act(self, action: Callable[[], object], *, is_harmless: bool = False) -> None:
        """Run an action, and show any refusal as a notice.

        The data is reloaded and the PIN is checked first, so that the action is judged against
        what is true now. A harmless action, such as going back, skips both.
        """
        try:
            if not is_harmless:
                self.visit.get_ready_to_act()
            action()
            self._follow_changes()
        except BackHome as reason:
            self._answer(reason)
        except CannotGoOn:
            raise
        except (Refused, StoreError) as refusal:
            self.notice = str(refusal)
        self._move_on_if_over()

    def _move_on_if_over(self) -> None:
        while outcome := self._views[0].after_action():
            self._answer(outcome.value)

    def _answer(self, value: object) -> None:
        """Send the dialog its reply, do any slow work that it asks for, and show its next page."""
        # News that comes while the next page is being built must still be news afterward.
        self._shown_news = self.visit.news()
        sentences, step = self._conversation.reply(value)
        while step is None or isinstance(step, SlowWork):
            result = None
            if step is None:  # A browser has nowhere to quit to, so it starts again.
                self._conversation = Conversation(whole_app(self.visit), self._hand_over)
            else:
                result = self._waiting.do(step)
                self.visit.household.reload()
            more, step = self._conversation.reply(result)
            sentences += more
        self.notice = " ".join(sentences)
        self._shown_version = self.visit.version
        if self._views and self._views[0].page.place is step.place:
            self._views[0].page = step
        else:
            self._views = [view_for(step, self.visit)]

    def _hand_over(self, path: Path) -> str:
        """Offer a saved file for download. The page links to it, so there is nothing to say."""
        self.offer = self._files.offer(path)
        self._offers_are_for = self._holder
        return ""

    # Files

    @property
    def _holder(self) -> object:
        """Who is here now. With sign-in, a saved file is withdrawn as soon as this changes."""
        visit = self.visit
        return (visit.learner.id, visit.household.pin_given) if visit.sign_in else None

    def _withdraw_others_files(self) -> None:
        if self._offers_are_for != self._holder:
            self._offers_are_for = self._holder
            self._files.withdraw_offers()
            self.offer = None

    def saved_file(self, token: str) -> Path | None:
        try:
            self.visit.check_access()
        except BackHome:
            return None
        return self._files.offered(token)

    def room_for_upload(self, step: str) -> int:
        """How many bytes may be sent. It is refused unless a grown-up is being asked for a file."""
        return self._file_question(step).most_bytes

    def take_upload(self, step: str, path: Path) -> None:
        self._act(lambda: self._answer(self._file_question(step).read_file(path)))

    def _file_question(self, step: str) -> PickFile:
        """The page that is asking for a file. Raises `Illegal` if none may be sent to this step."""
        page = self.view.page
        if not (step == self.step and isinstance(page, PickFile) and self.visit.is_guarded):
            raise Illegal("No file is wanted just now.")
        try:
            self.visit.check_access()
        except BackHome as reason:
            raise Illegal(str(reason)) from None
        return page

    # Time

    def _let_time_pass(self, reply: Reply) -> None:
        """Advance the clock as the reply reports. Time spent waiting is not counted as thinking."""
        passed = self._clock.take_report(reply)
        if passed.held_seconds and not self._is_away:
            with self.view.held(is_doubtful=reply.was_cut_short):
                self._clock.advance(passed.held_seconds)
        else:
            self._clock.advance(passed.held_seconds)
        self._clock.advance(passed.thinking_seconds)

    def _look_away(self) -> None:
        if not self._is_away:
            self.visit.presence.is_looking = False
            self.view.looked_away()

    def _note_gap(self, *, is_current: bool) -> None:
        """The device's wall clock has jumped. It slept, unless the server saw no such time pass."""
        was_only_reset = is_current and self._clock.is_up_to_date
        if not was_only_reset:
            self._look_away()

    def _look_again(self) -> None:
        """Nobody knows what the child did while away, so the view treats that time as doubtful."""
        if self._is_away:
            self.visit.presence.is_looking = True
            self._clock.skip_to_now()
            self.view.looked_back()

    def _note_voice(self, state: str) -> None:
        self.visit.voice.exists = state == "ready"
        if state == "failed":
            self.notice = f"The voice did not work. {self.visit.voice.how_to_get}"

    # Following the data

    def check_for_changes(self) -> bool:
        """Notice a new day, or another window's work. True if there may be news to show."""
        self.visit.household.reload()
        return self._turn_away_strangers() or self._catch_up()

    def _catch_up(self) -> bool:
        """Bring the page up to date if it is stale and can be seen. Returns True if it did."""
        is_the_same = self.visit.version == self._shown_version
        if self._is_away or (is_the_same and self.visit.news() == self._shown_news):
            return False
        self._act(lambda: None, is_harmless=True)
        return True

    def _follow_changes(self) -> None:
        """Tell the view if the data or the news has changed since it was last shown."""
        view = self._views[0]
        if not view.is_asking:
            self.visit.check_learner()
        news = self.visit.news()
        if self._shown_version != self.visit.version or self._shown_news != news:
            self._shown_version = self.visit.version
            self._shown_news = news
            self.visit.check_pin(must_see=False)
            if outcome := view.data_changed():
                self._answer(outcome.value)

    # Showing

    def render(self) -> str:
        """Make the page's HTML. If it is a new step, name it, and start its time."""
        self._withdraw_others_files()
        view = self.view
        position = view, view.position
        is_new_step = position != self._position
        if is_new_step:
            self._position = position
            self.step = secrets.token_hex(4)
            self._clock.begin_step()
        notice = view.worded(self._files.without_folder(self.notice))
        html = render(
            view.template,
            view=view,
            page=view.page,
            visit=self.visit,
            window=self,
            notice=notice,
            way_back=way_back_to(self._views[0].page),
            thinking_seconds=self._clock.thinking_seconds,
            speech=self._narration.of(view, notice, is_new_step=is_new_step),
        )
        view.rendered()
        return self._files.without_folder(html)
