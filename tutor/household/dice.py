"""The faces of the three dice that the rules do not list, as a family's own set has them."""

from collections.abc import Mapping
from typing import Any

from exercises.answers import tidy
from exercises.dice import STANDARD_DICE, DiceSet, Die
from exercises.errors import Illegal
from exercises.own_dice import read_any_faces, read_operator
from tutor.store.store import Store

ASSUMED = {"root": "Root dice", "square": "Square die", "operator": "White die"}
_FACE_COUNTS = range(2, 21)
_VALUES = {"root": range(1, 13), "square": range(1, 16)}


def _are_faces(kind: str, faces: Any) -> bool:
    allowed = STANDARD_DICE.operators if kind == "operator" else _VALUES.get(kind, ())
    return (
        isinstance(faces, list)
        and len(faces) in _FACE_COUNTS
        and all(isinstance(face, int | str) and face in allowed for face in faces)
        and (kind == "operator" or len(set(faces)) > 1)
    )


def own_faces(stored: Any) -> dict[str, Any]:
    """The stored faces that make sense. A die whose faces are spoiled has the usual ones."""
    kinds = stored.items() if isinstance(stored, Mapping) else ()
    return {kind: faces for kind, faces in kinds if _are_faces(kind, faces)}


def dice_from(stored: Any) -> DiceSet:
    changed = own_faces(stored)
    faces = {kind: tuple(changed.get(kind, usual)) for kind, usual in STANDARD_DICE.faces.items()}
    return DiceSet(faces, tuple(changed.get("operator", STANDARD_DICE.operators)))


def faces_text(dice: DiceSet, kind: str) -> str:
    shown = (
        dice.operators
        if kind == "operator"
        else [Die(kind, value).face for value in dice.faces[kind]]
    )
    return " ".join(shown)


def read_faces(kind: str, text: str) -> list[Any]:
    """Empty for no text."""
    if not tidy(text):
        return []
    faces: list[Any]
    if kind == "operator":
        faces = [read_operator(sign, STANDARD_DICE) for sign in tidy(text) if sign not in " ,"]
    else:
        faces = read_any_faces(text, kind, _VALUES[kind])
    if not _are_faces(kind, faces):
        raise Illegal(
            f"Type every face: {_FACE_COUNTS[0]} to {_FACE_COUNTS[-1]} of them, not all alike."
        )
    return faces


def set_faces(store: Store, kind: str, faces: list[Any]) -> None:
    """With none, the die goes back to our guess."""
    store.database.look()
    changed = own_faces(store.family.get("dice")) | {kind: faces}
    store.set_family("dice", {key: kept for key, kept in changed.items() if kept})
