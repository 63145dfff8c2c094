"""Choose a format, and keep a parent's saved report up to date."""

import json
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from tutor.learner.names import Learner
from tutor.reports import words
from tutor.reports.as_csv import csv_lines
from tutor.reports.as_json import as_json
from tutor.reports.as_text import as_text
from tutor.reports.files import save_for_parent
from tutor.reports.outline import outline_of
from tutor.reports.parts import Section
from tutor.reports.sections import report_sections
from tutor.reports.summary import Summary, summarize
from tutor.reports.table import Listing
from tutor.reports.week import Week
from tutor.reports.week_page import title_of, week_sections
from tutor.store.log import Track
from tutor.store.store import Store


def rendered(summary: Summary, form: str) -> str:
    if form == "json":
        return as_json([summary])
    if form == "html":
        return reports_page([summary])
    name = words.title(summary)
    if summary.since:
        return as_text(f"{name}, {words.period(summary.since)}", report_sections(summary))
    return _week_as_text(summary.week, name) + _details_as_text(summary)


def week_then_details(store: Store, learner: Learner, today: date, track: Track) -> Iterator[str]:
    """As text. The week is given first, since only the details have to read the whole log."""
    yield _week_as_text(Week(outline_of(store, learner, today, None, track)), learner.name)
    yield _details_as_text(summarize(store, learner, today, None, track))


def _week_as_text(week: Week, name: str) -> str:
    return as_text(title_of(week, name), week_sections(week))


def _details_as_text(summary: Summary) -> str:
    return "\n" + as_text("Details, all time", report_sections(summary))


def reports_page(summaries: Sequence[Summary]) -> str:
    """For several, it is only to print, so each question of each day is left out."""
    from tutor.reports.as_html import Report, as_html

    reports = []
    for summary in summaries:
        title = words.title(summary)
        made = (
            f"Dice Tutor, {words.period(summary.since)}. Made on {words.day_name(summary.today)}."
        )
        sections = report_sections(summary, words.ON_PAPER)
        if summaries[1:]:
            sections = [section for section in sections if not section.is_folded]
        if summary.since:
            reports.append(Report(title, sections, made))
        else:
            week = summary.week
            reports.append(Report(title_of(week, title), sections, made, week_sections(week)))
    return as_html(*reports)


def rendered_listing(listing: Listing, form: str) -> str:
    if form == "json":
        return json.dumps(listing.data, ensure_ascii=False, indent=2) + "\n"
    if form == "csv":
        table = listing.in_full or listing.table
        return "".join(csv_lines(table.columns, table.rows))
    sections = [Section("", [listing.table])]
    if form == "text":
        return as_text(listing.title, sections)
    from tutor.reports.as_html import Report, as_html

    return as_html(Report(listing.title, sections))


def save_report(summary: Summary, folder: Path, database: Path) -> Path:
    return save_for_parent(folder, summary.learner, "report", rendered(summary, "html"), database)


def refresh_report(store: Store, learner: Learner, today: date, folder: Path) -> None:
    save_report(summarize(store, learner, today), folder, store.path)
