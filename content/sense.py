"""What a table that has the right shape must also hold to make sense."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from content.schema import Problem


def nonsense(name: str, read: Callable[[str], Any], folder: Path) -> Iterator[Problem]:
    """`read` gives a table as it was written, and `folder` holds the pages."""
    for key, row in read(name).items():
        if name == "games":
            yield from _in_a_game(key, row, folder)
        if name == "lessons":
            yield from _in_a_lesson(key, row)
        if name == "skills" and ("asks" in row) != ("line" in row):
            yield [key], "needs both asks and line, or neither"
        if name == "mistakes" and ("repair" in row) != ("together" in row):
            yield [key], "needs both repair and together, or neither"
        if name == "boards" and str(read("skills").get(f"{key}-up", {}).get("board")) != key:
            yield [key], f"needs a row [{key}-up] with board = {key} in skills.toml"


def _in_a_game(key: str, row: dict[str, Any], folder: Path) -> Iterator[Problem]:
    if not (folder / "rules" / f"{key}.md").exists():
        yield [key], f"needs the page content/rules/{key}.md"
    if len(row["players"]) != 2 or row["players"] != sorted(row["players"]):
        yield [key, "players"], "must be the fewest and the most, such as [2, 4]"
    if row["family"] == "thirteen-up" and "top" not in row["rules"]:
        yield [key, "rules", "top"], "is missing"


def _in_a_lesson(key: str, steps: list[dict[str, Any]]) -> Iterator[Problem]:
    dice: list[str] = []
    for place, step in enumerate(steps, 1):
        dice = step.get("dice", dice)
        if "answer" in step and "why" not in step:
            yield [key, str(place), "why"], "is missing, and a step with an answer needs one"
        if max(step.get("lit", [-1])) >= len(dice):
            yield [key, str(place), "lit"], f"must count the {len(dice)} dice from 0"
