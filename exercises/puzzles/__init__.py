"""The kinds of puzzle, each made and checked by a solver."""
