"""The two ways that an input is turned down. Neither is a wrong answer, and neither is stored."""


class Refused(ValueError):
    """Its text is a short, kind sentence that is fit to show a child."""


class Unreadable(Refused):
    """Typing that is not an answer yet."""


class Illegal(Refused):
    """Something that was understood, but that the rules do not allow."""
