"""One browser tab, as the server sees it. It outlives its socket, so a reload finds its place.

Its window works in a thread of its own, so that one pupil's wait or error is nobody else's.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from exercises.errors import Illegal
from tutor.activities.together.presence import Presence
from tutor.household.sign_in.device import Caller
from tutor.store.errors import StoreError
from tutor.store.patience import Patience
from tutor.web.files import Files
from tutor.web.guard import Allowance
from tutor.web.link import BACK_SOON, ENDED, MOVED, Link
from tutor.web.rendering import render
from tutor.web.replies import Hello, Reply
from tutor.web.school import School
from tutor.web.waiting import Waiting
from tutor.web.window import Window

Result = TypeVar("Result")
Job = Callable[[Window], object]
"""Something for the window to do. The page is then sent again, unless it returns False."""

_MOST_JOBS = 100
_QUICK_SECONDS = 0.4
"""Work that takes longer gets a notice that says so."""
_CHECK_SECONDS = 1.0
"""How long an idle tab waits before it checks for changes."""
_REST_FOR_EACH_SECOND_OF_CHECKING = 10
"""A slow check, such as of a whole class's table, is made less often, so pupils do not wait."""
_STILL_HERE = ""
"""This is sent during any other wait, so that the page does not take it for a lost connection."""
_UNEXPECTED = "Something went wrong just then. Your work before that is saved."


class Tab:
    """Does one job at a time, and sends the page that results."""

    def __init__(self, school: School, hello: Hello, caller: Caller) -> None:
        self.caller = caller
        self.link: Link | None = None
        self.files = Files()
        self.allowance = Allowance()
        self.last_input = time.monotonic()
        self.is_over = False
        self.is_uploading = False
        self._why_it_ends = ENDED
        self._school = school
        self._waiting = Waiting()
        self._patience = Patience(school.clock, self._waiting.say_why)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="tab")
        self._jobs: asyncio.Queue[Job | None] = asyncio.Queue()
        self._window: Window | None = None
        self._is_new = True
        self._is_woken = False
        loop = asyncio.get_running_loop()
        self._presence = Presence(partial(loop.call_soon_threadsafe, self._wake))
        self._running = asyncio.create_task(self._run(hello))

    # What the server asks of it

    async def attach(self, link: Link, hello: Hello) -> None:
        """Use this socket from now on, and close any that the tab had before."""
        earlier = self.link
        self.link = link
        self._presence.is_connected = True
        self.last_input = time.monotonic()
        if not self._is_new:
            self._add(lambda window: window.come_back(hello))
        self._is_new = False
        if earlier:
            await earlier.close(MOVED)

    def detach(self, link: Link) -> None:
        if self.link is link:
            self.link = None
            self._presence.is_connected = False

    def take(self, reply: Reply) -> None:
        if reply.do != "tick":
            self.last_input = time.monotonic()
        if reply.do == "give up":
            self._waiting.give_up()
        self._add(lambda window: window.take(reply))

    async def room_for_upload(self, step: str) -> int:
        window = self._window
        if not window or self.is_over:
            raise Illegal("No file is wanted just now.")
        return await self._in_thread(partial(window.room_for_upload, step))

    async def saved_file(self, token: str) -> Path | None:
        window = self._window
        if not window or self.is_over:
            return None
        return await self._in_thread(partial(window.saved_file, token))

    def _wake(self) -> None:
        """Another window has changed something. Queue a check, unless one is queued already."""
        if self.link and not self._is_woken:
            self._is_woken = True
            self._jobs.put_nowait(self._check_when_woken)

    def _check_when_woken(self, window: Window) -> bool:
        self._is_woken = False
        return window.check_for_changes()

    def take_upload(self, step: str, path: Path) -> None:
        self._add(lambda window: window.take_upload(step, path))

    def _add(self, job: Job) -> None:
        if self._jobs.qsize() >= _MOST_JOBS:
            raise ConnectionError("more is being sent than can be done")
        self._jobs.put_nowait(job)

    async def end(self, *, is_for_now: bool) -> None:
        """Returns once all that was sent has been done and saved.

        If it is only for now, as when the server stops, the page goes on trying to connect.
        """
        self._why_it_ends = BACK_SOON if is_for_now else ENDED
        self.is_over = True
        self._patience.cut_short()
        self._waiting.give_up()
        self._jobs.put_nowait(None)
        await self._running

    # Doing it

    async def _run(self, hello: Hello) -> None:
        try:
            await self._show(partial(self._open, hello))
            await self._do_jobs()
        except Exception as error:
            await self._send(render("stopped.html", reason=self._reason_for(error)))
        finally:
            self.is_over = True
            if self.link:
                await self.link.close(self._why_it_ends)
            await self._in_thread(self._close)
            self._thread.shutdown(wait=False)

    async def _do_jobs(self) -> None:
        """Do each job, and check for changes while there are none. A job of None is the end."""
        rest_seconds = _CHECK_SECONDS
        while True:
            try:
                async with asyncio.timeout(rest_seconds):
                    job = await self._jobs.get()
            except TimeoutError:
                rest_seconds = await self._check_for_changes()
                continue
            if job is None:
                return
            await self._show(partial(self._do, job))

    async def _check_for_changes(self) -> float:
        """Returns how many seconds to rest before the next check."""
        began = time.monotonic()
        if self.link:
            await self._show(partial(self._do, Window.check_for_changes))
        took_seconds = time.monotonic() - began
        return max(_CHECK_SECONDS, _REST_FOR_EACH_SECOND_OF_CHECKING * took_seconds)

    async def _show(self, work: Callable[[], str]) -> None:
        """Send the page that the work returns. Until it does, say what is being waited for."""
        page = self._in_thread(work)
        is_notice_shown = False
        while not await _is_done_soon(page):
            work_in_hand = self._waiting.work
            if work_in_hand or self._waiting.obstacle:
                is_notice_shown = True
                await self._send(render("waiting.html", waiting=self._waiting, work=work_in_hand))
            elif self.link:
                await self.link.send(_STILL_HERE)
        if is_notice_shown and not page.result():
            # The work made no new page, but one is needed to take the notice away.
            page = self._in_thread(partial(self._do, lambda _: None))
        await self._send(await page)

    async def _send(self, html: str) -> None:
        if self.link and html:
            await self.link.send(html)

    def _in_thread(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _reason_for(self, error: Exception) -> str:
        """What to tell the user of an error that ends the tab. An unexpected one is logged."""
        if not isinstance(error, StoreError):
            self._school.log_error(error)
            return _UNEXPECTED
        sentences = [str(error)]
        if self._window:
            sentences += self._window.visit.household.store.database.take_notices()
        return " ".join(sentences)

    # In the tab's own thread

    def _open(self, hello: Hello) -> str:
        window = self._school.open_window(
            self._patience, self.files, self._waiting, self.caller, self._presence
        )
        window.begin(hello)
        self._window = window
        return window.render()

    def _do(self, job: Job) -> str:
        """Returns the page to send, which is empty if the job says that nothing has changed."""
        assert self._window
        if job(self._window) is False:
            return ""
        return self._window.render()

    def _close(self) -> None:
        try:
            with suppress(StoreError):  # It was reported already, or it is too late to.
                if self._window:
                    self._school.close_window(self._window)
        except Exception as error:
            self._school.log_error(error)
        finally:
            self.files.close()


async def _is_done_soon(page: asyncio.Future[str]) -> bool:
    done, _ = await asyncio.wait([page], timeout=_QUICK_SECONDS)
    return bool(done)
