"""Pure functions from data to lines of styled text.

Widths are in terminal cells and heights are in lines. Colors go by their names in `theme.py`.
An "ink" is the color and style of some text, and a "paper" is the color behind it.
"""
