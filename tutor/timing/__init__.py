"""Clocks and stopwatches."""
