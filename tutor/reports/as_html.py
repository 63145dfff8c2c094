"""The report as one HTML file, with no scripts and no requests."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from exercises.path import LANDS, STOPS
from tutor.learner.records import score
from tutor.reports import calendar, words
from tutor.reports.facts import Grasp
from tutor.reports.sentences import way_name
from tutor.reports.summary import Summary


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    return Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, **names: object) -> str:
    return _templates().get_template(template).render(words=words, **names)


def as_html(summary: Summary) -> str:
    return render(
        "report.html",
        summary=summary,
        calendar=calendar,
        Grasp=Grasp,
        score=score,
        way_name=way_name,
        lands=LANDS,
        stops=list(STOPS.values()),
    )
