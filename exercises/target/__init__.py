"""Target puzzles: reading working, and the solver that knows what each color may do."""
