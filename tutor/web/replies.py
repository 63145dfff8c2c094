"""What a page tells the server: who it is, and then each thing that is done on it."""

from pydantic import BaseModel, Field, NonNegativeInt


class Hello(BaseModel, frozen=True):
    """What a page says as it connects."""

    learner: str = Field("", max_length=64)
    """The id of whoever was playing there, in case the server has since started again."""
    way_back: str = Field("", max_length=64)
    """Where that learner was, so that they can be taken back there."""
    is_reloaded: bool = False
    """Whether the page has just been loaded, and so has lost its own count of the time."""
    has_voice: bool = False


class Reply(BaseModel, frozen=True):
    """One tap, or one thing that the device has to report."""

    number: int = Field(ge=1, lt=2**31)
    """Replies are numbered in order, so one that is sent twice is taken once."""
    step: str
    """The step that was on show. A reply to any other does nothing."""
    do: str
    """What was done, such as "enter", "option" or "tick"."""
    what: str = ""
    """Which button, option or field. It goes by name, since a list may have changed meanwhile."""
    place: NonNegativeInt = 0
    """A number on the board, or the position of a die, an option or a column."""
    text: str = ""
    shown_ms: int = Field(0, ge=0, lt=2**40)
    """How long the step had been on show, by the device's clock."""
    held_ms: int = Field(0, ge=0, lt=2**40)
    """How much of that the child had to wait, for dice to land or for the voice to end."""
    was_cut_short: bool = False
    """Whether the voice was stopped before its end, so that they may have been thinking already."""
