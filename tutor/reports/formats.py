"""Choose a format, and keep a parent's saved report up to date."""

import json
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path

from tutor.learner.names import Learner
from tutor.reports import words
from tutor.reports.as_csv import csv_lines
from tutor.reports.as_json import as_json
from tutor.reports.as_text import as_text
from tutor.reports.class_week import ClassWeek
from tutor.reports.files import save_for_parent
from tutor.reports.outline import outline_of
from tutor.reports.parts import Section, Words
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
        return _report_page(summary)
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


def _report_page(summary: Summary) -> str:
    from tutor.reports.as_html import Report, as_html

    title = words.title(summary)
    made = f"Dice Tutor, {words.period(summary.since)}. Made on {words.day_name(summary.today)}."
    sections = report_sections(summary, words.ON_PAPER)
    if summary.since:
        return as_html(Report(title, sections, made))
    week = summary.week
    return as_html(Report(title_of(week, title), sections, made, week_sections(week)))


def weeks_page(store: Store, learners: Sequence[Learner], today: date, track: Track = iter) -> str:
    """Each learner's week, to print on a sheet of its own."""
    from tutor.reports.as_html import Report, as_html

    reports = []
    for learner in learners:
        week = Week(outline_of(store, learner, today, None, track))
        back = f"Notes on {learner.name}'s week" if learners[1:] else ""
        reports.append(Report(title_of(week, learner.name), [], "", week_sections(week), back))
    return as_html(*reports)


def rendered_class(week: ClassWeek, form: str, now: datetime) -> str:
    if form in ("json", "csv"):
        return rendered_listing(Listing(week.title, week.in_full, week.data), form)
    groups = []
    for group in week.groups:
        groups.append(Words.of(group))
        if form == "text" and group.command(now):
            groups.append(Words("  To set them this:", command=group.command(now)))
    sections = [Section("", groups)] if groups else []
    return _as_page(week.title, [*sections, Section("", [week.for_a_page])], form)


def rendered_listing(listing: Listing, form: str) -> str:
    if form == "json":
        return json.dumps(listing.data, ensure_ascii=False, indent=2) + "\n"
    if form == "csv":
        return "".join(csv_lines(listing.table.columns, listing.table.rows))
    return _as_page(listing.title, [Section("", [listing.table])], form)


def _as_page(title: str, sections: Sequence[Section], form: str) -> str:
    if form == "text":
        return as_text(title, sections)
    from tutor.reports.as_html import Report, as_html

    return as_html(Report(title, sections))


def save_report(summary: Summary, folder: Path, database: Path) -> Path:
    return save_for_parent(folder, summary.learner, "report", rendered(summary, "html"), database)


def refresh_report(store: Store, learner: Learner, today: date, folder: Path) -> None:
    save_report(summarize(store, learner, today), folder, store.path)
