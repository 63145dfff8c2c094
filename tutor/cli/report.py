"""`dicetutor report`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING

import click

from tutor.cli.context import Context, pass_context
from tutor.cli.options import learner_option
from tutor.cli.output import deliver, output_option, suffix_of
from tutor.cli.waits import LongRead

if TYPE_CHECKING:
    from tutor.learner.names import Learner
    from tutor.store.store import Store

_FORMAT_BY_SUFFIX = {
    ".txt": "text",
    "": "text",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
}
_CLASS_SORTS = ("need", "name", "practice", "known", "finding")
_RANKING_SORTS = ("rank", "name")


@click.command()
@learner_option
@click.option("--since", metavar="DATE", help='Such as 2026-03-04, "4 March" or 7d.')
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "html", "csv"], case_sensitive=False),
    help="By default, as --output's name says.",
)
@output_option
@click.option("--code", metavar="CODE", help="Rank everyone's runs of this drill.")
@click.option("--class", "as_class", is_flag=True, help="One row a learner, in any format.")
@click.option("--sort", type=click.Choice([*_CLASS_SORTS, "rank"], case_sensitive=False))
@click.option("--weeks", is_flag=True, help="Everyone's weeks as HTML, to print a sheet each.")
@click.option("--demo", is_flag=True, help="Show a simulated learner.")
@pass_context
def report(
    context: Context,
    learner: str | None,
    since: str | None,
    form: str | None,
    output: str | None,
    code: str | None,
    as_class: bool,
    sort: str | None,
    weeks: bool,
    demo: bool,
) -> None:
    """Show how a learner is doing, and what to do next."""
    from tutor.learner.names import by_name
    from tutor.reports.dates import read_since

    form = form or _format_of(output, is_weeks=weeks)
    is_file_format = form != "text"
    is_ranking = code is not None
    is_class = as_class or (bool(sort) and not is_ranking)
    is_one_learner = bool(learner or demo)
    subjects = [is_ranking, is_class, is_one_learner].count(True)
    if subjects > 1 or (is_ranking and since):
        raise click.UsageError(
            "--code, --class and --sort are for everyone, so they go without --learner or --demo. "
            "--code also goes without --class and --since."
        )
    if weeks and (form != "html" or is_ranking or demo or since or sort):
        raise click.UsageError(
            "--weeks is HTML, and goes without --code, --demo, --since or --sort."
        )
    sorts = _RANKING_SORTS if is_ranking else _CLASS_SORTS
    if sort and sort not in sorts:
        raise click.UsageError(f"This table sorts by {', '.join(sorts)}.")
    now = context.clock.now()
    first_day = None if since is None else read_since(since, now.date())
    writer = _ReportWriter(form, now, first_day)
    if demo:
        deliver(writer.example(), output, context, is_file_format=is_file_format)
        return
    with context.store() as store:
        chosen = by_name(store.learners) if learner is None else [store.find(learner)]
        if len(chosen) > 1 and form in ("text", "html"):
            is_class = True
        if code is not None:
            pieces = writer.ranking(store, code, sort or "rank")
        elif weeks:
            pieces = writer.weeks(store, chosen)
        elif is_class:
            pieces = writer.class_week(store, chosen, sort or "need")
        elif form == "csv":
            pieces = writer.answers(store, chosen)
        else:
            pieces = writer.reports(store, chosen or [store.guest])
        deliver(pieces, output, context, is_file_format=is_file_format)
    if is_class and form == "text" and not (output or is_ranking):
        click.echo("For one learner's whole report, add --learner NAME.")


def _format_of(output: str | None, *, is_weeks: bool) -> str:
    """The format that --output's extension names. With none it is text, or for --weeks HTML."""
    suffix = suffix_of(output)
    if is_weeks and not suffix:
        return "html"
    if suffix not in _FORMAT_BY_SUFFIX:
        raise click.UsageError(
            "--output must end in .txt, .json, .html or .csv, unless --format is given."
        )
    return _FORMAT_BY_SUFFIX[suffix]


@dataclass
class _ReportWriter:
    """Makes each kind of report, as pieces of text.

    The modules for reports are slow to import, so each method imports only what it needs.
    """

    form: str
    now: datetime
    since: date | None

    def __post_init__(self) -> None:
        self._today = self.now.date()
        self._track = LongRead().track

    def example(self) -> Iterable[str]:
        """The report of a simulated learner."""
        from tutor.activities.practice.demo import EXAMPLE, example_history
        from tutor.reports.as_csv import as_csv
        from tutor.reports.formats import rendered
        from tutor.reports.recent import Recent
        from tutor.reports.summary import PeriodSummary
        from tutor.reports.words import title

        mastery, history, runs = example_history(self.now)
        recent = Recent.of(history)
        first_day = self.since or date.min
        attempts = [attempt for attempt in history if attempt.day >= first_day]
        summary = PeriodSummary(
            EXAMPLE, self._today, self.since, mastery, None, recent, attempts, runs, simulated=True
        )
        if self.form == "csv":
            return as_csv([(title(summary), attempts)])
        return [rendered(summary, self.form)]

    def ranking(self, store: "Store", code: str, sort: str) -> Iterable[str]:
        from tutor.reports.formats import rendered_listing
        from tutor.reports.ranking import played_challenge, ranking

        challenge = played_challenge(store, code)
        listing = ranking(store, challenge, sort)
        return [rendered_listing(listing, self.form)]

    def weeks(self, store: "Store", learners: "Sequence[Learner]") -> Iterable[str]:
        from tutor.reports.formats import weeks_page

        return [weeks_page(store, learners or [store.guest], self._today, self._track)]

    def class_week(self, store: "Store", learners: "Sequence[Learner]", sort: str) -> Iterable[str]:
        from tutor.reports.class_week import ClassWeek
        from tutor.reports.formats import rendered_class
        from tutor.reports.pupil_week import pupil_week

        pupils = [pupil_week(store, learner, self._today, self._track) for learner in learners]
        week = ClassWeek(pupils, self._today, self.since, sort)
        return [rendered_class(week, self.form, self.now)]

    def answers(self, store: "Store", learners: "Sequence[Learner]") -> Iterator[str]:
        """Every answer in the period, as lines of CSV."""
        from tutor.reports.as_csv import as_csv

        last_day = self._today if self.since else None
        logs = []
        for learner in learners:
            log = store.answers.log(learner, self.since, last_day)
            logs.append((learner.name, log))
        yield from as_csv((name, self._track(log)) for name, log in logs)
        for _, log in logs:
            store.answers.notice_spoiled(log)

    def reports(self, store: "Store", learners: "Sequence[Learner]") -> Iterable[str]:
        """Each learner's whole report. Only JSON is ever asked for more than one."""
        from tutor.reports.as_json import as_json
        from tutor.reports.formats import rendered, week_then_details
        from tutor.reports.summary import summarize

        if self.form == "text" and not self.since:
            return week_then_details(store, learners[0], self._today, self._track)
        summaries = [
            summarize(store, learner, self._today, self.since, self._track) for learner in learners
        ]
        if self.form == "json":
            return [as_json(summaries)]
        return [rendered(summaries[0], self.form)]
