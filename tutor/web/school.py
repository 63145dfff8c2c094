"""What all the tabs of one server have in common, and how each gets a window of its own."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random, getrandbits

from exercises.errors import Refused
from tutor.activities.core.device import Device
from tutor.activities.together.hall import Hall
from tutor.activities.together.presence import Presence
from tutor.household.household import Household
from tutor.household.sign_in.device import Caller, SignIn, forget_old_passes
from tutor.learner.model import snapshot
from tutor.learner.model.mastery import Mastery
from tutor.menus.visit import Visit
from tutor.reports.formats import refresh_report
from tutor.store.errors import StoreError
from tutor.store.opening import Windows
from tutor.store.patience import Patience
from tutor.store.store import Store
from tutor.timing.clock import Clock
from tutor.timing.device_clock import DeviceClock
from tutor.web.files import Files
from tutor.web.narration import PageVoice
from tutor.web.rendering import compile_templates
from tutor.web.waiting import Waiting
from tutor.web.window import Window

_NEW_TABLE_SECONDS = 10
"""How long a new table waits for the progress file. After that it waits as its players do."""


@dataclass
class School:
    """One data folder, as it is served."""

    store: Store
    clock: Clock
    is_on_network: bool
    documents: Callable[[], Path]
    """Gives the folder on this computer where saved reports are kept up to date."""
    log_error: Callable[[BaseException], object]
    has_sign_in: bool = False

    def __post_init__(self) -> None:
        self._windows = Windows(self.store)
        self.hall = Hall(self.clock, self._household_for_a_table)

    def get_ready(self) -> None:
        """Do once what every tab would otherwise do at its start."""
        compile_templates()
        forget_old_passes(self.store, self.clock)
        snapshot.stamp(Mastery(None))
        _ = self._windows.open(Patience(self.clock)).learners  # This fills the shared cache.

    def open_window(
        self, patience: Patience, files: Files, waiting: Waiting, caller: Caller, presence: Presence
    ) -> Window:
        """A window has its own clock, dice and view of the store, so no other can disturb it."""
        clock = DeviceClock(self.clock)
        store = self._windows.open(patience)
        household = Household(store, clock, Random(getrandbits(64)), documents=files.outbox)
        household.is_on_network = self.is_on_network
        household.has_sign_in = self.has_sign_in
        household.address = caller.address
        sign_in = SignIn(household, caller) if self.has_sign_in else None
        visit = Visit(
            household,
            Device.TOUCH,
            voice=PageVoice(),
            sign_in=sign_in,
            hall=self.hall,
            presence=presence,
        )
        return Window(visit, clock, files, waiting)

    def _household_for_a_table(self, clock: Clock) -> Household:
        store = self._windows.open(Patience(self.clock, limit_seconds=_NEW_TABLE_SECONDS))
        return Household(store, clock, Random(getrandbits(64)))

    def close_window(self, window: Window) -> None:
        """End the window's work, and bring the saved reports of its learners up to date."""
        window.end()
        household = window.visit.household
        with suppress(Refused, StoreError):  # The report can still be saved by hand.
            for learner in household.stale_reports():
                refresh_report(household.store, learner, self.clock.today(), self.documents())
