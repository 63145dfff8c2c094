"""A learner over time: pure functions of the attempt log."""
