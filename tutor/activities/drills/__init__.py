"""Timed drills: the match, speed rolls and the totals sprint."""
