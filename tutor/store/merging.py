"""Join records to a file. Every rule is a union or a maximum, so order and repeats do no harm."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlmodel import SQLModel

from tutor.learner.names import loose_key
from tutor.store import actions
from tutor.store.changes import Change
from tutor.store.corrections import LATEST_CORRECTIONS
from tutor.store.record import Record, with_seats
from tutor.store.rows import Row, packed
from tutor.store.runs import may_replace_run, run_from

ONLY_GROW = ("earned", "alone:", "together:")
"""Settings that are joined, where any other goes to the later."""
_FOLLOW_ALIASES = """
    UPDATE correction SET counts_for = (SELECT learner_id FROM alias WHERE id = counts_for)
    WHERE counts_for IN (SELECT id FROM alias) AND counts_for NOT IN (SELECT id FROM learner)
"""
_MOVED_SITTINGS = f"""
    SELECT DISTINCT sitting, learner_id, kind, counts_for,
        counts_for IN (SELECT id FROM learner) AS is_here
    FROM ({LATEST_CORRECTIONS}) JOIN attempt ON attempt.id = attempt_id WHERE counts_for IS NOT NULL
"""
_MARK_REPLAYS = """
    UPDATE run SET replayed = 1 WHERE id IN (
        SELECT id FROM (
            SELECT id, rank() OVER (PARTITION BY mode, word ORDER BY at) AS turn
            FROM run WHERE learner_id = ? AND NOT left_out
        ) WHERE turn > 1)
"""
_THEIR_SEAT = """
    game_id IN (SELECT id FROM game WHERE id = :sitting AND status = 'finished')
    AND (learner_id = :was OR (SELECT count(*) FROM seat WHERE game_id = :sitting) = 1)
"""


class Joining(NamedTuple):
    """A record, and whose it is here. If there is no such learner, one is added with this name."""

    record: Record
    learner_id: str
    name: str


def merge(
    connection: Connection, joinings: Sequence[Joining], removing: Iterable[str] = ()
) -> None:
    """`removing` are learners who go first, and whose records are among these."""
    for learner_id in removing:
        actions.make(connection, Change("remove-learner", "learner", {"id": learner_id}))
    merger = _Merger(connection)
    for joining in joinings:
        merger.join(*joining)
    merger.correct([it for joining in joinings for it in joining.record.corrections])


class _Merger:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.exec_driver_sql

    def _rows(self, query: str, *values: object) -> list[Row]:
        return list(map(dict, self._run(query, values).mappings()))

    def _add(self, table: str, rows: Iterable[Mapping[str, Any]], clash: str = "IGNORE") -> None:
        columns = [it.name for it in SQLModel.metadata.tables[table].columns if it.name != "seq"]
        names, blanks = ", ".join(columns), ", ".join("?" * len(columns))
        if values := [tuple(map(row.get, columns)) for row in rows]:
            self._run(f"INSERT OR {clash} INTO {table} ({names}) VALUES ({blanks})", values)

    def _change(self, table: str, row_id: str, **values: object) -> None:
        columns = ", ".join(f"{name} = ?" for name in values)
        self._run(f"UPDATE {table} SET {columns} WHERE id = ?", (*values.values(), row_id))

    def join(self, record: Record, learner_id: str, name: str) -> None:
        theirs = {"learner_id": learner_id}
        self._add("learner", [record.learner | {"id": learner_id, "name": name}])
        self._join_details(record.learner, learner_id)
        here = {it["id"] for it in self._rows("SELECT id FROM learner")}
        self._add("alias", ({"id": it} | theirs for it in record.ids - here))
        for setting in record.settings:
            self._join_setting(setting | theirs)
        self._add("attempt", (it | theirs for it in record.attempts))
        own = {it["id"] for it in record.attempts}
        self._add(
            "moved_away", (it | theirs for it in record.corrections if it["attempt_id"] not in own)
        )
        for game, seat in record.games:
            self._join_game(game, seat | theirs)
        for run in record.runs:
            self._join_run(run | theirs)
        self._run(_MARK_REPLAYS, (learner_id,))

    def _join_details(self, new: Row, learner_id: str) -> None:
        everyone = {it["id"]: it for it in self._rows("SELECT * FROM learner")}
        old = everyone.pop(learner_id)

        def is_later(column: str) -> bool:
            ours, theirs = (
                (it[column] is not None, str(it.get(f"{column}_at") or ""), str(it[column]))
                for it in (old, new)
            )
            return theirs > ours

        key, taken = (
            loose_key(str(new["name"])),
            {loose_key(str(it["name"])) for it in everyone.values()},
        )
        may_rename = key not in taken and (
            new["id"] == learner_id or key == loose_key(str(old["name"]))
        )
        for column in ("grade", *["name"] * may_rename):
            if is_later(column):
                self._change(
                    "learner", learner_id, **{it: new.get(it) for it in (column, f"{column}_at")}
                )

    def _join_setting(self, new: Row) -> None:
        query = "SELECT * FROM setting WHERE learner_id = ? AND key = ?"
        both = [new, *self._rows(query, new["learner_id"], new["key"])]
        kept = max(both, key=lambda it: (str(it.get("at") or ""), str(it["value"])))
        if both[1:] and str(new["key"]).startswith(ONLY_GROW):
            with suppress(ValueError, TypeError):
                kept = kept | {"value": packed(_joined(*(json.loads(it["value"]) for it in both)))}
        self._add("setting", [kept], "REPLACE")

    def _join_game(self, new: Row, seat: Row) -> None:
        def progress(game: Row) -> tuple[object, ...]:
            status = str(game["status"])
            moves = str(game["actions"])
            return status == "finished", len(moves), status != "playing", str(game["at"]), moves

        self._add("game", [new])
        for old in self._rows("SELECT * FROM game WHERE id = ?", new["id"]):
            is_further = progress(new) > progress(old)
            is_new_seat = not self._rows(
                "SELECT 1 FROM seat WHERE game_id = ? AND place = ?", new["id"], seat["place"]
            )
            self._add(
                "seat", [seat] * (is_further or is_new_seat), "REPLACE" if is_further else "IGNORE"
            )
            seats = self._rows(
                "SELECT * FROM seat WHERE game_id = ? ORDER BY left_out DESC", new["id"]
            )
            kept = new if is_further else old
            setup = with_seats(kept["setup"], {it["place"]: it["learner_id"] for it in seats})
            self._change(
                "game", new["id"], **{it: kept[it] for it in old if it != "setup"}, setup=setup
            )

    def _join_run(self, new: Row) -> None:
        self._add("run", [new])
        for old in self._rows("SELECT * FROM run WHERE id = ?", new["id"]):
            if may_replace_run(run_from(old), run_from(new)):
                self._change(
                    "run",
                    new["id"],
                    **{it: new[it] for it in ("laps", "finished", "paused", "checked")},
                )

    def correct(self, incoming: Sequence[Row]) -> None:
        """Put each answer's corrections in the order of their times, and follow the latest."""
        stored = self._rows("SELECT * FROM correction ORDER BY seq")
        known = {it["id"] for it in stored}
        new = {
            it["id"]: it
            for it in (*incoming, *self._rows("SELECT * FROM moved_away"))
            if it["id"] not in known
            and self._rows("SELECT 1 FROM attempt WHERE id = ?", it["attempt_id"])
        }
        corrected = {it["attempt_id"] for it in new.values()}
        for attempt_id in corrected:
            self._run("DELETE FROM correction WHERE attempt_id = ?", (attempt_id,))
        all_of_them = [*(it for it in stored if it["attempt_id"] in corrected), *new.values()]
        self._add("correction", sorted(all_of_them, key=lambda it: (str(it["at"]), str(it["id"]))))
        self._run(_FOLLOW_ALIASES)
        self._follow_moved_sittings()
        self._run("DELETE FROM snapshot")

    def _follow_moved_sittings(self) -> None:
        """A run, or a seat in a finished game, goes where its sitting's answers have gone."""
        for move in self._rows(_MOVED_SITTINGS):
            sitting, owner = move["sitting"], move["counts_for"]
            left_out = move["kind"] == "left-out" or not move["is_here"]
            self._change(
                "run",
                sitting,
                left_out=left_out,
                **({"learner_id": owner} if move["is_here"] else {}),
            )
            # If the new owner has a seat of their own in that game, this one is just left out.
            seat = {"sitting": sitting, "was": move["learner_id"]}
            self._run(f"UPDATE seat SET left_out = 1 WHERE {_THEIR_SEAT}", seat)
            if move["is_here"]:
                changes = "left_out = :left_out, learner_id = :owner"
                seat |= {"left_out": left_out, "owner": owner}
                self._run(f"UPDATE OR IGNORE seat SET {changes} WHERE {_THEIR_SEAT}", seat)


def _joined(one: Any, other: Any) -> Any:
    if isinstance(one, dict) and isinstance(other, dict):
        both = {key: _joined(one[key], other[key]) for key in one.keys() & other.keys()}
        return dict(sorted((one | other | both).items()))
    return sorted({*one, *other}) if isinstance(one, list) else max(one, other)
