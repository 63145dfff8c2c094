"""A learner's progress: one summary as data, and every format made from it."""
