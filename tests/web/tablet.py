"""Chromium with a touch screen. It reads the screen from the socket, and taps where words are."""

import json
import re
import time
from urllib.parse import parse_qs, urlsplit

from tests.web.served import PATIENCE_SECONDS, Screen

LANDSCAPE, PORTRAIT = {"width": 1024, "height": 700}, {"width": 768, "height": 960}
_A_FRESH_TAP_MS, _SETTLING_MS = 750, 80
_PAD_ROW = -5


class Tablet:
    def __init__(self, browser, viewport=LANDSCAPE):
        self.context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=True)
        self.page, self.screen = self.context.new_page(), Screen(1, 1)
        self.requests, self.errors, self._last_tap = [], [], None
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", self.errors.append)
        self.page.on("websocket", self._watch)

    def _watch(self, socket):
        size = parse_qs(urlsplit(socket.url).query)
        screen = self.screen = Screen(int(size["width"][0]), int(size["height"][0]))

        def sent(message):
            if (parts := json.loads(message))[0] == "resize":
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
        self.wait(words)
        row = max(at for at, it in enumerate(self.screen.rows) if words in it)
        column = self.screen.rows[row].index(words) + len(words) // 2
        if self._last_tap and self._last_tap[1] == row and abs(self._last_tap[0] - column) <= 1:
            self.page.wait_for_timeout(_A_FRESH_TAP_MS)
        self.tap_at(column, row)

    def tap_on_board(self, number):
        cell = re.compile(rf"(?<= ){number}(?= )")
        for row, text in reversed(list(enumerate(self.screen.rows[: _PAD_ROW - 1]))):
            if len(re.findall(r"\d+", text)) > 5 and (found := cell.search(text)):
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
        self._last_tap = column, row
        self.page.touchscreen.tap(
            box["x"] + box["width"] * (column + 0.5) / len(rows[0]),
            box["y"] + box["height"] * (row + 0.5) / len(rows),
        )

    def answer(self, text):
        """On the number pad, with Enter."""
        self.wait(lambda _: re.search(r"1 +2 +3 .* Enter", self.screen.rows[_PAD_ROW]))
        for key in (*({"-": "−", " ": "Space"}.get(it, it) for it in str(text)), "Enter"):
            self.tap_at(self.screen.rows[_PAD_ROW].index(key), len(self.screen.rows) + _PAD_ROW)

    def go_on(self):
        """Enter, unless the screen moves on by itself first."""
        before = self.screen.text
        self.page.wait_for_timeout(_A_FRESH_TAP_MS)
        if self.screen.text == before:
            self.answer("")

    @property
    def keyboard(self):
        return self.page.locator(".xterm-helper-textarea").get_attribute("inputmode")
