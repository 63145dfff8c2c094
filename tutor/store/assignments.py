"""An assignment as a row, and back."""

import json
from datetime import date

from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES
from tutor.learner.assignment import Assignment
from tutor.store.tables import AssignmentRow
from tutor.store.values import decoder, moment_of, new_id, packed, utc_text


def assignment_row(task: Assignment | None, learner_id: str, at: str) -> AssignmentRow:
    cleared = AssignmentRow(learner_id=learner_id, id=new_id(), at=at, given_at=at)
    if task is None:
        return cleared
    return cleared.but(
        given_at=utc_text(task.given),
        last_day=task.until and task.until.isoformat(),
        tables=packed(task.tables),
        skills=packed(task.skills),
        code=task.challenge and task.challenge.code,
        questions=task.questions or None,
    )


@decoder
def assignment_from(row: AssignmentRow) -> Assignment | None:
    code, tables, skills = row.code and read_code(row.code), row.tables, row.skills
    task = Assignment(
        moment_of(row.given_at).astimezone(),
        date.fromisoformat(row.last_day) if row.last_day else None,
        tuple(table for table in TABLES if table in json.loads(tables)),
        tuple(skill for skill in SKILLS if skill in json.loads(skills)),
        code if isinstance(code, Challenge) else None,
        max(row.questions or 0, 0),
    )
    return task if task.tables or task.skills or task.challenge else None
