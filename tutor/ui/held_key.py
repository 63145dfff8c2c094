"""Tell a key pressed on purpose from one that is being held down."""

_MOMENT_SECONDS = 0.7
_REPEAT_SECONDS = 0.15


class HeldKey:
    """A held key repeats after up to 0.66 s, and then many times a second."""

    def __init__(self) -> None:
        self._key = ""
        self._pressed_at = self._acted_at = 0.0

    def is_held(self, key: str, at: float) -> bool:
        held = key == self._key and (
            at - self._acted_at < _MOMENT_SECONDS or at - self._pressed_at < _REPEAT_SECONDS
        )
        self._key, self._pressed_at = key, at
        if not held:
            self._acted_at = at
        return held
