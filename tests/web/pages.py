"""A page as the server sends it, read without a browser."""

from functools import cached_property
from html.parser import HTMLParser
from typing import NamedTuple

_EMPTY_TAGS = ("input", "br", "hr")


class Element(NamedTuple):
    tag: str
    attributes: dict
    words: list

    @property
    def data(self):
        pairs = self.attributes.items()
        return {name[5:]: value for name, value in pairs if name.startswith("data-")}

    @property
    def label(self):
        return self.attributes.get("aria-label") or " ".join("".join(self.words).split())


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.elements = []
        self._open = []

    def handle_starttag(self, tag, attributes):
        self.elements.append(Element(tag, dict(attributes), []))
        if tag not in _EMPTY_TAGS:
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self._open.pop().tag == tag, f"<{tag}> is closed out of turn"

    def handle_data(self, text):
        if self._open and self._open[-1].tag != "kbd":
            for element in self._open:
                element.words.append(f"{text} ")


class Page:
    def __init__(self, html):
        self.html = html

    @cached_property
    def elements(self):
        reader = _Reader()
        reader.feed(self.html)
        return reader.elements

    @cached_property
    def data(self):
        """Of its outermost element. Only that much is read, which keeps a benchmark light."""
        reader = _Reader()
        reader.feed(self.html[: self.html.index(">") + 1])
        return reader.elements[0].data

    @property
    def text(self):
        return " ".join("".join(self.elements[0].words).split())

    @property
    def controls(self):
        return [element for element in self.elements if "do" in element.data]

    def reply_of(self, label):
        """What a tap on the first control that starts with these words would send."""
        found = [control for control in self.controls if control.label.startswith(label)]
        assert found, f"no {label!r} among {[control.label for control in self.controls]}"
        return reply_for(found[0])


def reply_for(control):
    wanted = ("do", "what", "place", "text")
    return {name: value for name, value in control.data.items() if name in wanted}
