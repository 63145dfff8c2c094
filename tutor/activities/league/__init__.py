"""The league: which game comes next, and dealing it."""
