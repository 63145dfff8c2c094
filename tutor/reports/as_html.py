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
    """Those of the reports, and of any other folders."""
    templates = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).with_name("templates")]),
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
    """One that opens with a `week` has its other sections folded away, as Details."""

    title: str
    sections: Sequence[Section]
    byline: str = ""
    week: Sequence[Section] = ()
    back: str = ""
    """Words for a second page, so that printing on both sides keeps it on a sheet of its own."""


def as_html(*reports: Report) -> str:
    """Each starts a new sheet of paper."""
    return render("report.html", reports=reports)
