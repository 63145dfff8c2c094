"""Textual's widgets, each with a little of our own, and the one that shows our art."""
