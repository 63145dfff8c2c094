"""Sections as one HTML file, with no scripts and no requests."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tutor.learner.records import score
from tutor.reports import calendar, words
from tutor.reports.facts import Grasp
from tutor.reports.parts import Section


def new_templates(*folders: Path) -> Environment:
    """A Jinja environment that looks in `folders`, and then among the reports' own templates."""
    own_folder = Path(__file__).with_name("templates")
    templates = Environment(
        loader=FileSystemLoader([*folders, own_folder]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["kind"] = lambda value: type(value).__name__
    templates.globals |= {"words": words, "Grasp": Grasp, "score": score, "calendar": calendar}
    return templates


@cache
def _templates() -> Environment:
    return new_templates()


def render(template: str, **names: object) -> str:
    return _templates().get_template(template).render(**names)


class Report(NamedTuple):
    """One report on a page. If it opens with a `week`, its `sections` fold away as Details."""

    title: str
    sections: Sequence[Section]
    byline: str = ""
    week: Sequence[Section] = ()
    back: str = ""
    """Words for a second page, so that two-sided printing gives each report its own sheet."""


def as_html(*reports: Report) -> str:
    """One HTML file, in which each report starts a new sheet of paper."""
    return render("report.html", reports=reports)
