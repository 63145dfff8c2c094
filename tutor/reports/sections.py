"""The details of one learner's report, as the one list of sections that every format shows."""

from collections.abc import Iterable, Iterator

from exercises.path import LANDS, STOPS, Stop
from exercises.phrases import listed
from tutor.learner.attempt import Attempt
from tutor.learner.claim import words_of
from tutor.learner.model.mastery import went_well
from tutor.learner.records import describe
from tutor.reports import calendar, words
from tutor.reports.assigned import AssignmentState
from tutor.reports.finding import Kind
from tutor.reports.parts import Calendar, DaysChart, Grids, Part, RunsChart, Section, Words
from tutor.reports.sentences import way_name
from tutor.reports.summary import Summary
from tutor.reports.table import Notable, Ordered, Share, Table

_MOST_FACTS = 12
_MOST_LISTED = 6
_WEEKS = 13
_LATEST_DAYS = 14
_CHEERING = (Kind.ALL_WELL, Kind.IMPROVING)
_KNOWN = "A fact is known once it is right, unaided and quick on separate days. It can fade."
_STEADY = "Practice gets harder as a child improves, so the share right stays about the same."


def report_sections(summary: Summary, buttons: words.Buttons | None = None) -> list[Section]:
    """The details. With `buttons`, they need no command, and at the app any day can be opened."""
    is_at_the_app = buttons not in (None, words.ON_PAPER)
    sections = [Section("", _lead(summary, buttons), "Overview")]
    if summary.overall.questions:
        sections += [
            Section("Facts known by heart", _known(summary), "Overview"),
            Section("Target puzzle rating", _rating(summary), "Overview"),
            Section("The path", _path(summary), "Overview"),
            Section("Skills", _skills(summary), "Skills"),
            Section("Facts", _facts(summary), "Facts"),
            Section("Cross-offs found", _ways(summary), "Misses"),
            Section("Mistakes that came back", _mistakes(summary), "Misses"),
        ]
    past = [Words.of(AssignmentState(work, summary.today)) for work in summary.past_work]
    sections += [Section("Earlier assignments", past, "Overview"), *_play(summary)]
    if summary.days:
        sections += [
            Section("Minutes a day", [Calendar(calendar.weeks(summary, _WEEKS))], "Calendar"),
            Section("Latest days", [_days(summary, 0 if is_at_the_app else _LATEST_DAYS)], "Days"),
        ]
    for day, attempts in summary.latest_days:
        heading = f"Each question on {words.day_name(day)}"
        sections.append(Section(heading, [questions_table(attempts)], is_folded=True))
    return [section for section in sections if section.parts]


def questions_table(attempts: Iterable[Attempt]) -> Table:
    responses = (attempt.response for attempt in attempts)
    rows = [
        (
            number,
            words.asked(response),
            words.answered(response),
            f"✓ {words.verdict(response)}"
            if went_well(response)
            else Notable(f"! {words.verdict(response)}"),
        )
        for number, response in enumerate(responses, 1)
    ]
    return Table(("#", "Question", "Answer", "How it went"), rows)


def _lead(summary: Summary, buttons: words.Buttons | None) -> list[Part]:
    first, *rest = words.sentences(summary, buttons)
    is_good = summary.groups[0][0].kind in _CHEERING
    first = first._replace(weight="good" if is_good else "lead")
    return [first, *rest, *words.remarks(summary, buttons)]


def _known(summary: Summary) -> list[Part]:
    points = summary.known_over_time
    if points[1:] and any(count for _, count in points):
        return [DaysChart(points), Words(_KNOWN, "quiet")]
    return []


def _rating(summary: Summary) -> list[Part]:
    rating = summary.mastery.rating
    points = summary.rating_over_time
    said = f"{rating.points}, so puzzles come at level {rating.level} of 10."
    note = Words("It rises with a puzzle solved, and falls with one missed.", "quiet")
    return (
        [*([DaysChart(points)] if points[1:] else []), Words(said), note] if rating.puzzles else []
    )


def _path(summary: Summary) -> list[Part]:
    def mark(stop: Stop) -> str:
        if stop in summary.passed:
            return "●"
        return "▲" if stop is summary.stop else "○"

    rows = [
        (title, " ".join(mark(stop) for stop in STOPS.values() if stop.land == land))
        for land, title in LANDS.items()
    ]
    key = "● passed or skipped, ▲ now, ○ not passed"
    return [Words(words.place(summary)), Table(("Land", "Stops"), rows, key)]


def _skills(summary: Summary) -> list[Part]:
    rows = []
    for row in summary.standings:
        share, how_far = words.how_far(row)
        today = ", ".join(filter(None, (how_far, words.standing(row), words.unchecked(row))))
        lately = "; ".join(filter(None, [words.result(row.counts), *words_of([row.trend])]))
        rows.append((row.skill.title, Share(today, share), lately))
    return [Table(("Skill", "Today", "In this period"), rows, _STEADY)]


def _facts(summary: Summary) -> list[Part]:
    parts: list[Part] = []
    if weak := summary.mastery.needs_practice[:_MOST_FACTS]:
        parts.append(Words(f"Needs practice: {listed(weak)}."))
    if summary.grids:
        parts.append(Grids(summary.grids))
    return parts


def _ways(summary: Summary) -> list[Part]:
    rows = [
        (way_name(kind).capitalize(), Share(f"{found} of {of}", found / of))
        for kind, (found, of) in summary.ways.items()
    ]
    false = summary.overall.false_marks
    note = f"Beside these, false marks: {false}." if false else ""
    return [Table(("Kind of number", "Found"), rows, note)] if rows else []


def _mistakes(summary: Summary) -> list[Part]:
    rows = [
        (slip.name.capitalize(), slip.count, words.example(slip.example))
        for slip in summary.telling_slips[:_MOST_LISTED]
    ]
    return [Table(("Mistake", "Times", "Latest"), rows)] if rows else []


def _play(summary: Summary) -> Iterator[Section]:
    bests = [Words(words.run_line(run)) for run in summary.bests[:_MOST_LISTED]]
    yield Section("Drill bests", bests, "Play")
    if summary.runs:
        latest = words.latest_alike(summary)
        yield Section(f"Latest runs: {describe(latest[0].challenge)}", [RunsChart(latest)], "Play")
    yield Section("League", list(map(Words, words.league_lines(summary))), "Play")
    yield Section("Games", list(map(Words, words.game_lines(summary))), "Play")


def _days(summary: Summary, most: int) -> Table:
    """The newest first. With `most` of 0, all of them."""
    days = list(summary.days)[-most:][::-1]
    rows = [
        (Ordered(words.day_name(day), day), counts.minutes, words.result(counts))
        for day, counts in zip(days, map(summary.days.__getitem__, days), strict=True)
    ]
    return Table(("Day", "Minutes", "How it went"), rows, subjects=days)
