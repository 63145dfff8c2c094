"""The one list cursor and the one scroller, so that the same keys move everything alike."""

from tutor.ui.drawing.text import Block, Span

_PAGE_ROWS, _FAR = 8, 10**6
_JUMPS = {"pageup": -_PAGE_ROWS, "pagedown": _PAGE_ROWS, "home": -_FAR, "end": _FAR}
_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}


class Cursor:
    """A place in a list. A step goes round the ends, and a jump stops at them."""

    def __init__(self, place: int = 0) -> None:
        self.place = place

    def press(self, key: str, count: int) -> bool:
        """Move, and say whether this is a key that does."""
        if key in _STEPS:
            self.place = (self.place + _STEPS[key]) % count
        self.place = min(max(self.place + _JUMPS.get(key, 0), 0), count - 1)
        return key in _STEPS or key in _JUMPS

    def window(self, count: int, rows: int) -> range:
        """The places to show in this many rows."""
        first = max(min(self.place - rows // 2, count - rows), 0)
        return range(first, min(first + rows, count))


class Scroller:
    """The top line of a page that is taller than its room."""

    top = 0

    def press(self, key: str) -> None:
        self.top += 2 * _JUMPS.get(key, 0) + 3 * _STEPS.get(key, 0)

    def keep_within(self, furthest: int) -> int:
        self.top = max(min(self.top, furthest), 0)
        return self.top

    def show(self, block: Block, rows: int) -> Block:
        """Exactly this many lines. The last says so if there is more below."""
        top = self.keep_within(len(block) - rows)
        shown = block[top : top + rows]
        if block[top + rows :]:
            shown[-1] = [Span("↓ more", "muted")]
        return shown + [[]] * (rows - len(shown))
