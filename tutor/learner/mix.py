"""Which skill a question is on. The constants are tuned on simulated children."""

from collections.abc import Sequence
from math import exp
from random import Random
from statistics import fmean

import content
from exercises.skills import SKILLS
from tutor.learner.mastery import Mastery, SkillStatus
from tutor.learner.target import DifficultyTarget, log_odds

STARTING_POINTS = {1: "add", 2: "subtract", 3: "multiply"}
"""What a new learner may say they are working on, by the grade that each stands for."""
NEW_SKILL_ANSWERS = 3
"""A skill is new until it has had this many right answers."""

_FIRST_QUESTIONS, _RECENT_MISTAKE = 4, 10
_RESTED_QUESTIONS, _STALE_QUESTIONS, _OWN_SKILL_EVERY = 3, 60, 3
_STEPS_TO_A_BOARD, _FIRST_SKILLS, _NEW_SKILL_EVERY = 6, 3, 5
_PULL_TO_EASY, _PULL_TO_HARD = 4, 11
_ONWARD_SHARE, _STEAL_FACTOR, _STEAL_EVERY = 0.8, 0.1, 4


def due_skill(mastery: Mastery, target: DifficultyTarget, skills: Sequence[str]) -> str | None:
    """What the learner said they are working on, or what brings the next board nearer."""
    own = STARTING_POINTS[min(max(mastery.grade, 1), max(STARTING_POINTS))]
    if own in skills and not mastery.total.asked:
        return own
    if target.struggling:
        return None
    for skill in skills:
        tally = mastery.skill(skill)
        few_misses = tally.asked - tally.right <= (2 if target.coping else 1)
        if few_misses and _rest(mastery, skill) and _nears_a_board(mastery, skill):
            return skill
    rested = _rest(mastery, own) >= _OWN_SKILL_EVERY - 1
    if (
        own in skills
        and rested
        and not target.sinking
        and mastery.stage(own) is not SkillStatus.MASTERED
    ):
        return own
    return None


def skills_ready_now(mastery: Mastery, skills: Sequence[str]) -> Sequence[str]:
    """New skills bring lessons, so they come a few at a time. Steals, being rolls, are rationed."""
    has_room = len(mastery.skills) < _FIRST_SKILLS + mastery.total.asked // _NEW_SKILL_EVERY
    ready = [it for it in skills if has_room or mastery.skill(it).asked]
    return [it for it in ready if it != "steal" or _rest(mastery, it) >= _STEAL_EVERY] or skills


def choose_skill(
    mastery: Mastery, target: DifficultyTarget, skills: Sequence[str], rng: Random
) -> str:
    """While all goes well, most questions go to the skills that lead onward."""
    onward = [it for it in skills if _rest(mastery, it) and _leads_onward(mastery, target, it)]
    if onward and not target.sinking and rng.random() < _ONWARD_SHARE:
        skills = onward
    weights = [_weight(mastery, target, it) * _variety(mastery, it) for it in skills]
    return rng.choices(skills, weights)[0]


def _rest(mastery: Mastery, skill: str) -> int:
    """How many questions have come since the skill's last one."""
    return mastery.total.asked - mastery.skill(skill).last_asked


def _nears_a_board(mastery: Mastery, skill: str) -> bool:
    """It is a new board, or one needs it. The red die needs a first taking away."""
    right = mastery.skill(skill).right
    if not mastery.subtracts:
        return skill == "subtract" or (skill == "add" and "subtract" not in mastery.open_skills)
    if SKILLS[skill].board and not right:
        return True
    return right < _STEPS_TO_A_BOARD and any(it.board for it in mastery.waiting_for(skill))


def _leads_onward(mastery: Mastery, target: DifficultyTarget, skill: str) -> bool:
    """Whether the skill is new and going well, was just slipped on, or holds another back."""
    tally = mastery.skill(skill)
    if tally.asked == tally.right < NEW_SKILL_ANSWERS or _was_slipped_on(mastery, skill):
        return True
    return target.thriving and bool(mastery.waiting_for(skill))


def _weight(mastery: Mastery, target: DifficultyTarget, skill: str) -> float:
    """At the two extremes, all that counts is how easy or how hard a skill can get."""
    chances = sorted(mastery.ability.chances(skill))
    third = len(chances) // 3
    if target.sinking:
        return exp(_PULL_TO_EASY * log_odds(fmean(chances[-third:])))
    if mastery.total.asked < _FIRST_QUESTIONS:
        return _suitability(target, chances) / (1 if SKILLS[skill].facts() else 10)
    return (
        (1 - fmean(chances[:third])) ** _PULL_TO_HARD
        if target.coasting
        else _suitability(target, chances)
    )


def _suitability(target: DifficultyTarget, chances: list[float]) -> float:
    """Favor a skill that has questions near the aim, and much left to learn."""
    too_hard = max(0.0, -target.easier_by(max(chances)))
    too_easy = max(0.0, target.easier_by(min(chances)))
    return exp(-2.5 * (too_hard + too_easy)) * (1.01 - fmean(chances))


def _variety(mastery: Mastery, skill: str) -> float:
    """Less of the skill just asked, and more of one left aside or just slipped on."""
    rest = _rest(mastery, skill)
    factor = min((1 + rest) / (1 + _RESTED_QUESTIONS), 1.0) * (1 + rest / _STALE_QUESTIONS)
    if skill == "steal":
        factor *= _STEAL_FACTOR
    return 2 * factor if _was_slipped_on(mastery, skill) else factor


def _was_slipped_on(mastery: Mastery, skill: str) -> bool:
    """Whether a recent named mistake is one that this skill trains."""
    kinds, since = content.table("mistakes"), mastery.total.asked - _RECENT_MISTAKE
    return any(
        when > since and kinds.get(kind, {}).get("train") == skill
        for kind, when in mastery.mistakes.items()
    )
