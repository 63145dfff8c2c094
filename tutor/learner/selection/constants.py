"""Every number that selection rests on. They were tuned on simulated children."""

from typing import NamedTuple


class SelectionConstants(NamedTuple):
    """A fact is worth q^lean × (1 − q) × rested × right^price."""

    lean: float = 0.4
    """Under 1, so that a fact that is still far from quick is worth the most."""
    resting_questions: int = 10
    """Within a day, a fact regains half its worth over this many questions."""
    miss_price: float = 0.8
    success_floor: float = 0.8
    """The price falls after a hit by just enough to hold steady at this success."""
    floor_step: float = 0.07
    """How far gentler or harder questions move that."""
    new_at_a_time: int = 3
    """Also how many new facts each day is owed, and how many questions warm up before them."""
    further_new: float = 0.4
    """How rested a new fact counts as, beyond those that the day is owed."""
    behind_share: float = 0.7
    """What a fact from before the learner's starting point is worth."""
    every: tuple[int, int] = (8, 4)
    """One in this many is a roll, and one a longer total: with facts to learn, and with none."""
    unpassed_pull: float = 4.0
    """How many times over a stop that is still to pass counts its wait."""
    least_chance: float = 0.6
    """A fair roll is passed over if it is harder than this, at no price."""
    most_rolls: int = 12


SELECTION = SelectionConstants()
