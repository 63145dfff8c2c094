"""Stepping through a game that is over."""
