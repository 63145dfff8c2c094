"""Every number that selection rests on. They were tuned on simulated children."""

from typing import NamedTuple


class SelectionConstants(NamedTuple):
    """A fact is worth q^lean × (1 − q) × rested × right^price × room."""

    lean: float = 0.8
    """Under 1, so that a fact that is not yet half way to quick is worth the most."""
    resting_questions: int = 10
    """Within a day, a fact regains half its worth over this many questions, and a miss all."""
    repeat_kept: float = 0.85
    """Of that, at each further asking in the day."""
    own_answers: int = 4
    model_answers: float = 2.0
    """`right` is a mean of these: a fact's latest answers, and the answer model's chance."""
    always_known_share: float = 0.6
    many_to_learn: int = 8
    behind_shares: tuple[float, float] = (0.6, 0.3)
    """For an unmissed fact from before the starting point; and that, with many still to learn."""
    no_room: float = 0.02
    """What a fact is worth that has had its share of the day."""
    stop_share: float = 1 / 3
    most_rolls_share: float = 1 / 2
    """Of the day of a beginner who can do no fact yet."""
    most_misses: int = 3
    """After this many in a day, a fact is put down until tomorrow."""
    most_repeats: int = 4
    """Of an easy fact in a day, before an assignment borrows others."""
    review_share: float = 0.1
    """Of a day, the most that goes to facts that were learned and have given no trouble since."""
    placing_days: int = 5
    other_worth: float = 0.075
    other_again: float = 0.25
    """What a roll or a longer total is worth out of its turn; and of that, right after another."""

    # The price
    miss_price: float = 0.8
    success_floor: float = 0.8
    """The price falls after a hit by just enough to hold steady at this success."""
    floor_step: float = 0.07
    """How far gentler or harder questions move that."""
    drowning_price: float = 2.0
    highest_price: float = 9.0

    # New facts
    warm_up: int = 3
    """How many questions come before them."""
    new_a_day: int = 3
    fewest_new: tuple[int, int] = (1, 2)
    """A day's, for a learner with many misses standing: on the path, and in a gap."""
    further_new: float = 0.4
    """How rested a new fact counts as, beyond those that the day is owed."""
    varied_answers: int = 4
    """A check avoids the answers of this many facts before it."""
    check_days: int = 7
    """A fact that awaits a check counts as rested once more for each wait of this many days."""

    # Turns: one question in this many
    roll_every: int = 9
    total_every: int = 12
    gap_every: tuple[int, int] = (4, 5)
    """For a gap's facts; and if the learner is drowning, or its questions are long."""
    habit_every: int = 5
    new_every: int = 5
    miss_every: int = 6
    check_every: int = 3

    # Rolls and longer totals
    unpassed_pull: float = 4.0
    """How many times over a stop that is still to pass counts its wait."""
    rest_powers: tuple[float, float] = (0.5, 2.0)
    """How a passed stop's wait grows with its run of good answers: and a basic total's."""
    least_chance: float = 0.6
    """A fair roll is passed over if it is harder than this, at no price."""
    most_rolls: int = 12


SELECTION = SelectionConstants()
