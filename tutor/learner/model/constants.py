"""Every number that the model rests on. docs/reference/adapting.md says where they come from."""

from typing import NamedTuple


class ModelConstants(NamedTuple):
    """The model's settings. Deviations, drifts and gains are in logits."""

    usual_grade: int = 3
    """Where a learner starts who has given no starting point."""

    # Whether an answer will be right
    deviations: tuple[tuple[str, float], ...] = (
        ("overall", 1.0),
        ("skill", 0.45),
        ("slope", 0.5),
        ("fact", 0.4),
        ("search", 0.8),
        ("way", 0.6),
    )
    """How much children differ in each kind of term."""
    untaught: tuple[float, float] = (-0.4, 0.9)
    """The mean and deviation of a skill that their grade has not been taught."""
    per_grade: float = 0.3
    head_start: tuple[float, float] = (-0.6, 1.2)
    """The least and most that a grade counts for."""
    overall_drift: float = 0.05
    skill_drift: float = 0.03
    day_drift: float = 0.1
    roll_weight: float = 3.0
    """How many answers a whole roll is worth, since its numbers are not independent."""
    credit_by_hint: tuple[float, ...] = (1.0, 0.5, 0.25)
    sees_nothing: float = 0.9
    """The chance of seeing that a roll offers nothing."""
    good_share: float = 0.75
    """A roll went well if this much of it was found."""

    # Whether a fact will be right and quick
    thought_seconds: float = 3.0
    typing_seconds: tuple[float, float] = (0.5, 2.0)
    """The least and most allowed for typing. A child who counts everything gets no more."""
    recall_seconds: float = 1.0
    """How much of even the fastest answer is thought."""
    first_deviations: tuple[tuple[str, float], ...] = (
        ("overall", 1.2),
        ("skill", 0.9),
        ("stop", 0.7),
    )
    """The terms that predict a fact's first asking."""
    first_drift: float = 0.15
    first_offsets: tuple[float, float] = (-2.2, 0.2)
    """Added to a new fact's prior: if its stop is ahead of the starting point, and if behind."""
    fact_deviation: float = 1.4
    fact_drift: float = 0.7
    practice_gain: float = 0.25
    repeat_weight: float = 0.4
    """Success later in the same day says less about tomorrow."""
    spare_days: float = 1.5
    """A fact has half faded after the longest time away that it has lasted, plus these days."""
    fade_power: int = 2
    """It is over 1, so that a fact fades slowly at first."""
    schooled_days: tuple[int, int] = (10, 60)
    """How long a fact is taken to have lasted already, if it was quick when first met.

    The first is for a fact ahead of the starting point, and the second for one behind it.
    """
    known_chance: float = 0.75
    known_days: int = 2
    known_run: int = 3
    """How many right answers in a row a known fact needs, unless it has been asked less often.

    Each recent miss adds two.
    """
    remembered_answers: int = 10
    most_to_mend: int = 5
    """A missed fact needs one more right answer in a row than it has recent misses, up to this."""

    # Stops and skills
    skip_chance: float = 0.6
    """A fact this likely to be right and quick is skipped for now, and checked later."""
    passing_share: float = 0.8
    """The share of a stop's facts that must be steady or, if skipped, expected to be."""
    sure_chance: float = 0.8
    """Anything this likely can wait to be checked, and one answer to it passes its stop."""
    passing_run: int = 3
    gold_days: int = 3
    patient_days: int = 5
    """After this many days on one stop, the next opens too."""
    mastered_share: float = 0.9
    answers_to_master: int = 12
    rolls_to_master: int = 6
    recent_answers: int = 20

    # Gaps
    fact_misses: tuple[float, float] = (0.08, 0.6)
    """How often a sound fact is missed, and a weak one."""
    other_misses: tuple[float, float] = (0.3, 0.7)
    """Likewise for a roll or a longer total."""
    odd_fact: float = 0.1
    """The share of facts that are unlike their stop: sound in a gap, or weak in a sound stop."""
    gap_answers: int = 16
    gap_doubt: float = 4.0
    """A stop becomes a gap when its doubt is this high."""
    cleared_doubt: float = -2.4
    """A stop is checked until its doubt is this low, and a gap is taught until then."""
    fewest_in_a_gap: int = 3
    """How many different questions it takes to show a gap or a habit."""

    # Habits
    habit_share: float = 0.7
    """The share of a child's misses that their habit causes. The rest are slips."""
    most_odds: float = 8.0
    opposite_odds: float = 0.5
    """A miss that errs just as far the other way multiplies a habit's odds by this too."""
    habit_kept: float = 0.995
    """The share of evidence kept at each chance to show a habit, so rare slips never add up."""
    habit_evidence: float = 5.5
    fewest_fits: int = 5
    suspect_evidence: float = 2.5
    suspect_run: int = 10
    """A suspicion is followed up until it has not shown in this many chances."""
    habit_topics: int = 10
    gone_chance: float = 0.003
    recheck_days: tuple[int, ...] = (1, 3, 7)
    """A habit is checked again this many days after it last showed."""
    recheck_size: int = 2
    """How many questions that could show it make one such check."""

    # Stops that are only slow
    slow_share: float = 0.8
    """A stop is slow if, of its facts that should be quick by now, this share are not."""
    days_to_be_quick: tuple[int, int] = (2, 4)
    """On how many days a fact may be slow: one from before the starting point, and any other."""

    # The diary
    diary_days: int = 42


MODEL = ModelConstants()
