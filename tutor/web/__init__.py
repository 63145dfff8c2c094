"""The front end for a browser: real pages, from the same dialogs as the terminal's screens."""
