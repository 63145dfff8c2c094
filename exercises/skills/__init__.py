"""Every skill: a row of content/skills.toml, and the module here that is named after it."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import content
from exercises.questions import OneAnswer, Question
from exercises.skills.base import Fact, Skill, WorkedSkill


def _load(key: str, row: dict[str, Any]) -> Skill[Any]:
    """The skill in a row. Its class is the `SKILL` of its module, and the boards share a module."""
    name = "board" if "board" in row else key.replace("-", "_")
    module_name = f"{__name__}.{name}"
    if not find_spec(module_name):
        raise content.ContentError("skills", [key], f"needs exercises/skills/{name}.py")
    skill: Skill[Any] = import_module(module_name).SKILL(key, **row)
    return skill


SKILLS = {key: _load(key, row) for key, row in content.table("skills").items()}


def fact_of(question: Question) -> Fact | None:
    """The fact that a question tests, if it tests just one."""
    return SKILLS[question.skill].fact_of(question)


def worked_skill(question: OneAnswer) -> WorkedSkill[Any]:
    """The skill that has this question's features, strategy and slips."""
    skill = SKILLS[question.skill]
    assert isinstance(skill, WorkedSkill)
    return skill
