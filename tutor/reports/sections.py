"""The details of one learner's report, as the one list of sections that every format shows."""

from collections.abc import Iterable, Iterator

from exercises.path import LANDS, STOPS, Stop
from exercises.phrases import listed
from tutor.learner.attempt import Attempt, Response
from tutor.learner.model.mastery import went_well
from tutor.learner.records import describe
from tutor.reports import calendar, lead, words
from tutor.reports.assigned import AssignmentState
from tutor.reports.finding import Kind
from tutor.reports.parts import Calendar, DaysChart, Grids, Part, RunsChart, Section, Words
from tutor.reports.sentences import way_name
from tutor.reports.summary import PeriodSummary, SkillRow
from tutor.reports.table import Cell, Notable, Ordered, Share, Table

_MOST_FACTS = 12
_MOST_LISTED = 6
_WEEKS = 13
_LATEST_DAYS = 14
_CHEERING = (Kind.ALL_WELL, Kind.IMPROVING)
_KNOWN = "A fact is known once it is right, unaided and quick on separate days. It can fade."
_STEADY = "Practice gets harder as a child improves, so the share right stays about the same."


def report_sections(summary: PeriodSummary, buttons: words.Buttons | None = None) -> list[Section]:
    """The sections that have something to show.

    With `buttons`, the advice names a button instead of a command. At the app, where any day can
    be opened, every day is listed.
    """
    is_at_the_app = buttons not in (None, words.ON_PAPER)
    sections = [Section("", _lead(summary, buttons), "Overview")]
    if summary.overall.questions:
        sections += _sections_on_answers(summary)
    past = [Words.of(AssignmentState(work, summary.today)) for work in summary.past_work]
    sections.append(Section("Earlier assignments", past, "Overview"))
    sections += _sections_on_play(summary)
    if summary.days:
        weeks = calendar.weeks(summary, _WEEKS)
        sections.append(Section("Minutes a day", [Calendar(weeks)], "Calendar"))
        days = _days_table(summary, has_every_day=is_at_the_app)
        sections.append(Section("Latest days", [days], "Days"))
    for day, attempts in summary.latest_days:
        heading = f"Each question on {words.day_name(day)}"
        sections.append(Section(heading, [questions_table(attempts)], is_folded=True))
    return [section for section in sections if section.parts]


def _sections_on_answers(summary: PeriodSummary) -> Iterator[Section]:
    yield Section("Facts known by heart", _known(summary), "Overview")
    yield Section("Target puzzle rating", _rating(summary), "Overview")
    yield Section("The path", _path(summary), "Overview")
    yield Section("Skills", _skills(summary), "Skills")
    yield Section("Facts", _facts(summary), "Facts")
    yield Section("Cross-offs found", _ways(summary), "Misses")
    yield Section("Mistakes that came back", _mistakes(summary), "Misses")


def questions_table(attempts: Iterable[Attempt]) -> Table:
    """A numbered row for each attempt, with its question, its answer and how it went."""
    rows = []
    for number, attempt in enumerate(attempts, 1):
        response = attempt.response
        asked = words.asked(response)
        answered = words.answered(response)
        rows.append((number, asked, answered, _verdict_cell(response)))
    return Table(("#", "Question", "Answer", "How it went"), rows)


def _verdict_cell(response: Response) -> Cell:
    verdict = words.verdict(response)
    if went_well(response):
        return f"✓ {verdict}"
    return Notable(f"! {verdict}")


def _lead(summary: PeriodSummary, buttons: words.Buttons | None) -> list[Part]:
    """The opening paragraphs, of which the first stands out."""
    first, *rest = lead.paragraphs(summary, buttons)
    is_good = summary.findings[0].kind in _CHEERING
    first = first._replace(weight="good" if is_good else "lead")
    return [first, *rest, *lead.remarks(summary, buttons)]


def _known(summary: PeriodSummary) -> list[Part]:
    """The chart of facts known, once it has two points and something to show."""
    points = summary.known_over_time
    if len(points) > 1 and any(count for _, count in points):
        return [DaysChart(points), Words(_KNOWN, "quiet")]
    return []


def _rating(summary: PeriodSummary) -> list[Part]:
    rating = summary.mastery.rating
    if not rating.puzzles:
        return []
    parts: list[Part] = []
    points = summary.rating_over_time
    if len(points) > 1:
        parts.append(DaysChart(points))
    parts.append(Words(f"{rating.points}, so puzzles come at level {rating.level} of 10."))
    parts.append(Words("It rises with a puzzle solved, and falls with one missed.", "quiet"))
    return parts


def _path(summary: PeriodSummary) -> list[Part]:
    """Where the learner is, and a row for each land with a mark for each of its stops."""

    def mark(stop: Stop) -> str:
        if stop in summary.passed:
            return "●"
        return "▲" if stop is summary.stop else "○"

    rows = []
    for land, title in LANDS.items():
        marks = [mark(stop) for stop in STOPS.values() if stop.land == land]
        rows.append((title, " ".join(marks)))
    key = "● passed or skipped, ▲ now, ○ not passed"
    table = Table(("Land", "Stops"), rows, key)
    return [Words(words.place(summary)), table]


def _skills(summary: PeriodSummary) -> list[Part]:
    rows = [_skill_cells(row) for row in summary.standings]
    return [Table(("Skill", "Today", "In this period"), rows, _STEADY)]


def _skill_cells(row: SkillRow) -> tuple[Cell, Cell, Cell]:
    share, how_far = words.how_far(row)
    today = _joined(", ", how_far, words.standing(row), words.unchecked(row))
    trend = row.trend.words if row.trend else ""
    in_this_period = _joined("; ", words.result(row.counts), trend)
    return row.skill.title, Share(today, share), in_this_period


def _joined(separator: str, *phrases: str) -> str:
    """Join the phrases that are not empty."""
    return separator.join(phrase for phrase in phrases if phrase)


def _facts(summary: PeriodSummary) -> list[Part]:
    parts: list[Part] = []
    if weak := summary.mastery.needs_practice[:_MOST_FACTS]:
        parts.append(Words(f"Needs practice: {listed(weak)}."))
    if summary.grids:
        parts.append(Grids(summary.grids))
    return parts


def _ways(summary: PeriodSummary) -> list[Part]:
    """For each kind of way, how many of its numbers were found in rolls."""
    if not summary.ways:
        return []
    rows = []
    for kind, (found, possible) in summary.ways.items():
        share = Share(f"{found} of {possible}", found / possible)
        rows.append((way_name(kind).capitalize(), share))
    false_marks = summary.overall.false_marks
    note = f"Beside these, false marks: {false_marks}." if false_marks else ""
    return [Table(("Kind of number", "Found"), rows, note)]


def _mistakes(summary: PeriodSummary) -> list[Part]:
    rows = []
    for mistake in summary.mistakes_worth_telling[:_MOST_LISTED]:
        example = words.example(mistake.example)
        rows.append((mistake.name.capitalize(), mistake.count, example))
    if not rows:
        return []
    return [Table(("Mistake", "Times", "Latest"), rows)]


def _sections_on_play(summary: PeriodSummary) -> Iterator[Section]:
    bests = map(words.run_line, summary.bests[:_MOST_LISTED])
    yield _play_section("Drill bests", bests)
    if summary.runs:
        runs = words.latest_alike(summary)
        setting = describe(runs[0].challenge)
        yield Section(f"Latest runs: {setting}", [RunsChart(runs)], "Play")
    yield _play_section("League", words.league_lines(summary))
    yield _play_section("Games", words.game_lines(summary))


def _play_section(heading: str, lines: Iterable[str]) -> Section:
    return Section(heading, [Words(line) for line in lines], "Play")


def _days_table(summary: PeriodSummary, *, has_every_day: bool) -> Table:
    """A row for each of the latest days of practice, or for every one, the newest first."""
    days = list(reversed(summary.days))
    if not has_every_day:
        days = days[:_LATEST_DAYS]
    rows = []
    for day in days:
        counts = summary.days[day]
        day_cell = Ordered(words.day_name(day), day)
        rows.append((day_cell, counts.minutes, words.result(counts)))
    return Table(("Day", "Minutes", "How it went"), rows, subjects=days)
