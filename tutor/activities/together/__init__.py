"""What several devices do together: a game at one table, and a class's race."""
