"""Choose a format, and keep a parent's saved report up to date."""

from datetime import date
from pathlib import Path

from tutor.learner.names import Learner
from tutor.reports.as_json import as_json
from tutor.reports.as_text import as_text
from tutor.reports.files import save_for_parent
from tutor.reports.summary import Summary, summarize
from tutor.store.store import Store


def rendered(summary: Summary, form: str) -> str:
    if form == "html":
        from tutor.reports.as_html import as_html

        return as_html(summary)
    return as_json([summary]) if form == "json" else as_text(summary)


def save_report(summary: Summary, folder: Path, database: Path) -> Path:
    return save_for_parent(folder, summary.learner, "report", rendered(summary, "html"), database)


def refresh_report(store: Store, learner: Learner, today: date, folder: Path) -> None:
    save_report(summarize(store, learner, today), folder, store.path)
