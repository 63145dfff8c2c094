"""A class list: its cells, what its columns mean, and the pupils in it."""
