"""A set of practice questions, and how it went."""
