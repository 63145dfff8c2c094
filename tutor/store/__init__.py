"""The only database code. It hands out plain dataclasses.

To see how an answer is saved, read `answers.py` and then `database.py`.

- `store.py` has the learners, and leads to each other subject: `answers`, `games`, `runs`,
  `assignments` and `earnings`. Each turns its dataclasses into the rows of `tables.py`, and back.
- `database.py` saves and reads those rows, in the SQLite file of `file.py`.
- `opening.py` checks the file and opens the store. `upgrade/` and `waiting.py` know what older
  releases wrote.
- `acts/` has what a grown-up does to whole records, such as importing or erasing.
"""
