"""Four kinds of puzzle, each made and checked by the solver."""
