"""Everyone who uses one data folder: their settings, goals, earnings, assignments and PIN."""
