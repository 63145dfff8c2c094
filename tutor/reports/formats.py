"""Choose a format, and keep a parent's saved report up to date."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path

from tutor.learner.names import Learner
from tutor.reports import words
from tutor.reports.as_csv import csv_lines
from tutor.reports.as_json import as_json, json_text
from tutor.reports.as_text import as_text
from tutor.reports.class_week import ClassWeek
from tutor.reports.files import save_for_parent
from tutor.reports.outline import outline_of
from tutor.reports.parts import Section, Words
from tutor.reports.sections import report_sections
from tutor.reports.summary import PeriodSummary, summarize
from tutor.reports.table import Listing
from tutor.reports.week import Week
from tutor.reports.week_page import title_of, week_sections
from tutor.store.log import Track
from tutor.store.store import Store


def rendered(summary: PeriodSummary, form: str) -> str:
    """One learner's report as "json", "html" or "text".

    A text report of all time opens with this week. One that starts from a date does not.
    """
    if form == "json":
        return as_json([summary])
    if form == "html":
        return _report_page(summary)
    name = words.title(summary)
    if summary.since:
        title = f"{name}, {words.period(summary.since)}"
        return as_text(title, report_sections(summary))
    return _week_as_text(summary.week, name) + _details_as_text(summary)


def week_then_details(store: Store, learner: Learner, today: date, track: Track) -> Iterator[str]:
    """Yield the text in two pieces, so that the week shows while the details read the whole log."""
    outline = outline_of(store, learner, today, None, track)
    yield _week_as_text(Week(outline), learner.name)
    summary = summarize(store, learner, today, None, track)
    yield _details_as_text(summary)


def _week_as_text(week: Week, name: str) -> str:
    return as_text(title_of(week, name), week_sections(week))


def _details_as_text(summary: PeriodSummary) -> str:
    return "\n" + as_text("Details, all time", report_sections(summary))


def _report_page(summary: PeriodSummary) -> str:
    from tutor.reports.as_html import Report, as_html

    title = words.title(summary)
    period = words.period(summary.since)
    byline = f"Dice Tutor, {period}. Made on {words.day_name(summary.today)}."
    sections = report_sections(summary, words.ON_PAPER)
    if summary.since:
        return as_html(Report(title, sections, byline))
    week = summary.week
    report = Report(title_of(week, title), sections, byline, week_sections(week))
    return as_html(report)


def weeks_page(store: Store, learners: Sequence[Learner], today: date, track: Track = iter) -> str:
    """Each learner's week, to print on a sheet of its own."""
    from tutor.reports.as_html import Report, as_html

    reports = []
    for learner in learners:
        week = Week(outline_of(store, learner, today, None, track))
        back = f"Notes on {learner.name}'s week" if len(learners) > 1 else ""
        title = title_of(week, learner.name)
        reports.append(Report(title, [], week=week_sections(week), back=back))
    return as_html(*reports)


def rendered_class(week: ClassWeek, form: str, now: datetime) -> str:
    """The class's week in any format. Only text gives the command that sets a group its work."""
    if form in ("json", "csv"):
        listing = Listing(week.title, week.in_full, week.data)
        return rendered_listing(listing, form)
    groups = []
    for group in week.groups:
        groups.append(Words.of(group))
        if form == "text" and group.command(now):
            groups.append(Words("  To set them this:", command=group.command(now)))
    sections = [Section("", groups)] if groups else []
    sections.append(Section("", [week.for_a_page]))
    return _as_page(week.title, sections, form)


def rendered_listing(listing: Listing, form: str) -> str:
    if form == "json":
        return json_text(listing.data)
    table = listing.table
    if form == "csv":
        return "".join(csv_lines(table.columns, table.rows))
    return _as_page(listing.title, [Section("", [table])], form)


def _as_page(title: str, sections: Sequence[Section], form: str) -> str:
    if form == "text":
        return as_text(title, sections)
    from tutor.reports.as_html import Report, as_html

    return as_html(Report(title, sections))


def save_report(summary: PeriodSummary, folder: Path, database: Path) -> Path:
    html = rendered(summary, "html")
    return save_for_parent(folder, summary.learner, "report", html, database)


def refresh_report(store: Store, learner: Learner, today: date, folder: Path) -> None:
    """Save the learner's report for all time, in place of the earlier one."""
    save_report(summarize(store, learner, today), folder, store.path)
