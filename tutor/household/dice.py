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
    """Whether a stored or typed value is a list of faces that this kind of die could have."""
    if not isinstance(faces, list) or len(faces) not in _FACE_COUNTS:
        return False
    allowed = STANDARD_DICE.operators if kind == "operator" else _VALUES.get(kind, ())
    if not all(isinstance(face, int | str) and face in allowed for face in faces):
        return False
    # Only the white die may show the same on every face.
    return kind == "operator" or len(set(faces)) > 1


def own_faces(stored: Any) -> dict[str, Any]:
    """The stored faces that make sense. A die whose faces are spoiled has the usual ones."""
    if not isinstance(stored, Mapping):
        return {}
    return {kind: faces for kind, faces in stored.items() if _are_faces(kind, faces)}


def dice_from(stored: Any) -> DiceSet:
    """The standard dice, with any faces that the family has changed."""
    changed = own_faces(stored)
    faces = {kind: tuple(changed.get(kind, usual)) for kind, usual in STANDARD_DICE.faces.items()}
    operators = tuple(changed.get("operator", STANDARD_DICE.operators))
    return DiceSet(faces, operators)


def faces_text(dice: DiceSet, kind: str) -> str:
    if kind == "operator":
        return " ".join(dice.operators)
    return " ".join(Die(kind, value).face for value in dice.faces[kind])


def read_faces(kind: str, text: str) -> list[Any]:
    """Read a die's faces as a grown-up typed them. With no text, the list is empty."""
    if not tidy(text):
        return []
    faces: list[Any]
    if kind == "operator":
        faces = [read_operator(sign, STANDARD_DICE) for sign in tidy(text) if sign not in " ,"]
    else:
        faces = read_any_faces(text, kind, _VALUES[kind])
    if not _are_faces(kind, faces):
        how_many = f"{_FACE_COUNTS[0]} to {_FACE_COUNTS[-1]}"
        raise Illegal(f"Type every face: {how_many} of them, not all alike.")
    return faces


def set_faces(store: Store, kind: str, faces: list[Any]) -> None:
    """Save a die's faces. With none, the die goes back to the faces that we assume."""
    store.database.reload()
    changed = own_faces(store.family.get("dice"))
    if faces:
        changed[kind] = faces
    else:
        changed.pop(kind, None)
    store.set_family("dice", changed)
