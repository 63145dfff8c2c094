"""The household: its learners' settings and goals, its clock and its own dice."""
