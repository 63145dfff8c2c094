"""The week as a page, which the screens, text and HTML all show."""

from tutor.reports.parts import Part, Section, WeekPicture, Words
from tutor.reports.week import Week

_MOST_WORDS = 155
"""With its title and the labels of its pictures, the page then has under 200 words."""


def title_of(week: Week, name: str) -> str:
    return f"{name}: the week of {week.span.name}"


def week_sections(week: Week) -> list[Section]:
    """The week's page. If it would be too long, its figures are given in brief."""
    figures = [claim.words for claim in week.figures]
    parts = _parts(week, [*figures, week.coming_next])
    word_count = sum(len(part.text.split()) for part in parts if isinstance(part, Words))
    if word_count > _MOST_WORDS:
        parts = _parts(week, [claim.in_brief for claim in week.figures])
    return [Section("", parts)]


def _parts(week: Week, figures: list[str]) -> list[Part]:
    headline = week.headline
    parts: list[Part] = [Words(headline.sentence, "lead" if headline.is_a_concern else "good")]
    if headline.evidence:
        parts.append(Words(headline.evidence))
    if week.practiced.questions:
        parts.append(_picture(week))
    parts += [Words(figure) for figure in figures if figure]
    parts.append(Words(f"Together this week: {week.advice.together}", "advice"))
    return parts


def _picture(week: Week) -> WeekPicture:
    """The days that had practice, and each chart that has at least two weeks to show."""
    days = [(day, day in week.practiced.days) for day in week.span.days]
    charts = {"Facts known by heart": list(week.known_by_week.values())}
    if week.numbers and week.numbers.before:
        by_week = week.roll_weeks.of(week.numbers.shape).values()
        charts["13 Up: numbers found, %"] = [sums.in_100 for sums in by_week if sums.looked_for]
    long_enough = {name: counts for name, counts in charts.items() if len(counts) > 1}
    return WeekPicture(days, long_enough)
