"""The games: who sits where, what each player is asked, and what is saved."""
