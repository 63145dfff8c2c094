"""How well one question suits a learner. The constants are tuned on simulated children."""

from math import exp, inf

from exercises.questions import CrossOff, Question
from exercises.skills import SKILLS, fact_of
from tutor.learner.features import number_cues
from tutor.learner.mastery import Mastery, Tally
from tutor.learner.target import DifficultyTarget

_FULL_ROLL = 4
_FACT_RESTED, _FACT_STALE = 4, 50
"""In questions since it was last asked."""
_STEADYING = (-0.5, 0.0, 0.5, 0.3, 0.0, -0.5, -1.0, -2.0)
"""By right answers in a row. After several misses, favor a fact that is known."""
_WEAK_ROOT_WORTH = 2.0


def distance_from_target(mastery: Mastery, target: DifficultyTarget, question: Question) -> float:
    """How far a question is from the aim in log-odds, less what it is worth for other reasons."""
    distance = abs(target.easier_by(mastery.ability.chance(question)))
    if isinstance(question, CrossOff):
        return distance - _roll_worth(mastery, target, question)
    if fact := fact_of(question):
        tally = mastery.fact(fact)
        if tally.asked:
            return distance - _repeat_worth(tally, mastery.total.asked, target)
        return distance - (0 if target.sinking else 0.2 + mastery.skill(question.skill).right / 12)
    weak_root = any(
        mastery.fact(it).is_weak for it in SKILLS[question.skill].facts_within(question)
    )
    return distance - _WEAK_ROOT_WORTH * weak_root


def _repeat_worth(tally: Tally, asked: int, target: DifficultyTarget) -> float:
    """A fact is worth asking again once it has rested."""
    since = asked - tally.last_asked
    stale = min(since / _FACT_STALE, 2.0) / tally.asked
    known = (
        _STEADYING[min(tally.run, len(_STEADYING) - 1)]
        if target.sinking
        else -0.1 * min(tally.run, 4)
    )
    return stale + known - 3 * exp(-since / _FACT_RESTED)


def _roll_worth(mastery: Mastery, target: DifficultyTarget, question: CrossOff) -> float:
    """Favor a roll with plenty to find, and one that needs a kind of way that is below par."""
    if not question.answer:
        # Such a roll comes only as a fair one, or a child would learn to answer "none".
        return -inf
    plenty = 0 if question.skill == "steal" else min(len(question.dice) + 1, _FULL_ROLL)
    worth = -0.3 * max(plenty - len(question.answer), 0)
    if target.struggling:
        return worth
    terms = {term for cue in number_cues(question).values() for term, _ in cue.loadings}
    weakest = min(mastery.ability.filter.term(it)[0] for it in terms if it.startswith("way:"))
    return worth + min(2 * max(0.0, -weakest), 1.5)
