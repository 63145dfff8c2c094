"""The templates, and the names that every one of them can use."""

import re
from functools import cache
from pathlib import Path
from zlib import crc32

from jinja2 import Environment
from markdown_it import MarkdownIt
from markupsafe import Markup

from exercises import divisions
from exercises.path import LANDS, STOPS
from exercises.rivals import RIVALS
from tutor.activities.core import taps
from tutor.activities.core.equation import equation_of
from tutor.activities.core.prompt import Ask
from tutor.activities.practice.overview import GRID_SKILLS
from tutor.activities.practice.round_names import ALL_FOUR
from tutor.activities.together.race import TEAM_FACES
from tutor.household import settings
from tutor.learner import records
from tutor.learner.claim import words_of
from tutor.learner.pace import Pace
from tutor.learner.records import short_score
from tutor.menus.asking import TICKED
from tutor.reports.as_html import new_templates
from tutor.web import drawing
from tutor.web.guard import LONGEST_MESSAGE

STATIC = Path(__file__).with_name("static")


@cache
def _version() -> int:
    """A checksum of the scripts and styles. A tab that outlasts an upgrade sees it, and reloads."""
    return crc32(b"".join(file.read_bytes() for file in sorted(STATIC.iterdir())))


def _capital(text: str) -> str:
    """Capitalize the first letter. `str.capitalize` would also lower a name in the rest."""
    return text[:1].upper() + text[1:]


def _apart(text: str) -> str:
    """Put dots between a detail's parts. A browser would drop the spaces that part them."""
    return re.sub(r" {2,}", " · ", text.strip())


def _markdown(text: str) -> Markup:
    """The page has its own first heading, so each of the text's is one level lower."""
    lowered = re.sub(r"(?m)^#", "##", text)
    return Markup(MarkdownIt("js-default").render(lowered))


@cache
def _templates() -> Environment:
    templates = new_templates(Path(__file__).with_name("templates"))
    templates.auto_reload = False
    templates.filters |= {"capital": _capital, "apart": _apart, "markdown": _markdown}
    templates.globals |= {
        "ALL_FOUR": ALL_FOUR,
        "Ask": Ask,
        "GRID_SKILLS": GRID_SKILLS,
        "LANDS": LANDS,
        "LONGEST_MESSAGE": LONGEST_MESSAGE,
        "Pace": Pace,
        "RIVALS": RIVALS,
        "STOPS": STOPS,
        "TEAM_FACES": TEAM_FACES,
        "TICKED": TICKED,
        "divisions": divisions,
        "drawing": drawing,
        "equation_of": equation_of,
        "records": records,
        "settings": settings,
        "short_score": short_score,
        "taps": taps,
        "version": _version(),
        "words_of": words_of,
    }
    return templates


def render(template: str, **names: object) -> str:
    return _templates().get_template(template).render(**names)


def compile_templates() -> None:
    """Compile every template now, before a whole class asks for them in the same moment."""
    templates = _templates()
    for name in templates.list_templates():
        templates.get_template(name)
