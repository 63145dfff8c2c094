"""The one account, in SQL, of whom an attempt counts for once it has been corrected."""

LATEST_CORRECTIONS = """
    SELECT * FROM correction WHERE seq IN (SELECT max(seq) FROM correction GROUP BY attempt_id)
"""
CORRECTED = f"SELECT attempt_id FROM ({LATEST_CORRECTIONS}) WHERE counts_for = :learner"
"""The attempts that were moved to a learner, or left out of their history."""

# Tests of a row of `attempt`.
LEFT_OUT = f"id IN ({CORRECTED} AND kind = 'left-out')"
COUNTS_FOR_LEARNER = f"""
    (learner_id = :learner AND id NOT IN (SELECT attempt_id FROM correction)
     OR id IN ({CORRECTED} AND kind = 'moved'))
"""
