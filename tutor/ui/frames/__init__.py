"""The kinds of screen that the others are built on."""
