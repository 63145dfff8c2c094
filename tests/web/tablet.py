"""Chromium with a touch screen. It reads the screen from the socket, and taps where words are."""

import json
import re
import time
from urllib.parse import parse_qs, urlsplit

from tests.web.served import Screen

PATIENCE_SECONDS = 30

LANDSCAPE, PORTRAIT = {"width": 1024, "height": 700}, {"width": 768, "height": 960}
_A_FRESH_TAP_MS, _SETTLING_MS = 750, 80
_BUTTON_ROWS = 3


class Tablet:
    def __init__(self, browser, viewport=LANDSCAPE):
        self.context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=True)
        self.page, self.screen = self.context.new_page(), Screen(1, 1)
        self.requests, self.errors, self.sent, self._last_row = [], [], [], None
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", self.errors.append)
        self.page.on("websocket", self._watch)

    def _watch(self, socket):
        size = parse_qs(urlsplit(socket.url).query)
        screen = self.screen = Screen(int(size["width"][0]), int(size["height"][0]))

        def sent(message):
            self.sent.append((parts := json.loads(message))[0])
            if parts[0] == "resize":
                screen.resize(parts[1]["width"], parts[1]["height"])

        socket.on("framesent", sent)
        socket.on("framereceived", lambda data: isinstance(data, bytes) and screen.feed(data))

    def wait(self, condition):
        met = condition if callable(condition) else lambda text: condition in text
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := met(self.screen.text)):
            assert time.monotonic() < deadline, f"never saw {condition!r} in:\n{self.screen.text}"
            self.page.wait_for_timeout(20)
        return result

    def tap(self, words):
        """The lowest place that says so."""
        self.wait(lambda _: words in self.settled())
        row = max(at for at, it in enumerate(self.screen.rows) if words in it)
        column = self.screen.rows[row].index(words) + len(words) // 2
        self._avoid_a_double_tap(row)
        self.tap_at(column, row)

    def _avoid_a_double_tap(self, row):
        if self._last_row is not None and abs(self._last_row - row) < _BUTTON_ROWS:
            self.page.wait_for_timeout(_A_FRESH_TAP_MS)

    def tap_on_board(self, number):
        cell = re.compile(rf"(?<= ){number}(?= )")
        for row, text in reversed(list(enumerate(self.screen.rows))):
            if re.fullmatch(r"[\d ●✓★]+", text) and (found := cell.search(text)):
                self.tap_at(found.start(), row)
                return

    def settled(self):
        """The screen, once it has stopped changing."""
        text = None
        while text != (text := self.screen.text):
            self.page.wait_for_timeout(_SETTLING_MS)
        return text

    def tap_at(self, column, row):
        self.page.locator("#notice").wait_for(state="hidden")
        box, rows = self.page.locator(".xterm-screen").bounding_box(), self.screen.rows
        self._last_row = row
        self.page.touchscreen.tap(
            box["x"] + box["width"] * (column + 0.5) / len(rows[0]),
            box["y"] + box["height"] * (row + 0.5) / len(rows),
        )

    def _pad_rows(self):
        """Those with its digits, the first first."""
        last = self.wait(lambda _: [at for at, it in enumerate(self.screen.rows) if "erase" in it])[
            0
        ]
        return [last] if " 1 " in self.screen.rows[last] else [last - 6, last - 3, last]

    def answer(self, text):
        """On the number pad, and then with the button that checks it."""
        for place, digit in enumerate(str(text)):
            row = next(at for at in self._pad_rows() if digit in self.screen.rows[at])
            if not place:
                self._avoid_a_double_tap(row)
            self.tap_at(self.screen.rows[row].index(digit), row)
        self.go_on(wait=False)

    def go_on(self, *, wait=True):
        """The button in the corner, unless the screen moves on by itself first."""
        before = self.screen.text
        self.page.wait_for_timeout(_A_FRESH_TAP_MS if wait else 0)
        if self.screen.text == before or not wait:
            self.tap_at(len(self.screen.rows[0]) - 5, len(self.screen.rows) - 2)

    def cell_pixels(self):
        box, rows = self.page.locator(".xterm-screen").bounding_box(), self.screen.rows
        return box["width"] / len(rows[0]), box["height"] / len(rows)

    def swipe_up(self):
        """As a finger would, which Playwright has no word for."""
        touch = self.context.new_cdp_session(self.page)
        for kind, y in (("touchStart", 500), *(("touchMove", it) for it in range(480, 100, -20))):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 400, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.page.wait_for_timeout(_A_FRESH_TAP_MS)  # A tap too soon only stops the swipe.

    def compose(self, *stages):
        """As a tablet's keyboard does: each stage replaces the last, and the last is kept."""
        keyboard = self.context.new_cdp_session(self.page)
        for text in stages[:-1]:
            end = len(text)
            keyboard.send(
                "Input.imeSetComposition",
                {"text": text, "selectionStart": end, "selectionEnd": end},
            )
        keyboard.send("Input.insertText", {"text": stages[-1]})

    def opens_a_page(self, words):
        with self.context.expect_page() as opened:
            self.tap(words)
        opened.value.wait_for_load_state()
        return opened.value
