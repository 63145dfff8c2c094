"""Bringing a file of any format up to today's, within one transaction."""

from collections.abc import Collection

from sqlalchemy import TableClause, column, insert, inspect, table
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, select

from tutor.store.errors import Damaged
from tutor.store.file import FORMAT_VERSION, File, column_names, make_tables, run_sql
from tutor.store.tables import TABLE_SHAPES, AssignmentRow, AttemptRow
from tutor.store.upgrade import first_formats
from tutor.store.upgrade.assignments import convert_assignments
from tutor.store.upgrade.prizes import record_stops_and_prizes

FIRST_WITH_TODAYS_TABLES = 3
_NEW_IN_FORMAT_4 = {"round", "ends_round", "is_focus", "changes"}
"""The columns, of the log and of assignments, that format 3 lacks."""
_FIRST_ATTEMPT_COLUMNS = set(AttemptRow.model_fields) - _NEW_IN_FORMAT_4 - {"doubtful_seconds"}


def check_columns(file: File) -> None:
    """Raise `Damaged` if a file of today's format lacks any of today's columns."""
    with file.reading() as session:
        for name, shape in TABLE_SHAPES.items():
            expected = set(shape.columns.keys())
            if expected.difference(column_names(session, name)):
                raise Damaged(f"{file.path} is damaged.")


def rebuild(file: File, session: Session) -> None:
    """Make every table afresh, and fill it from the old ones.

    Whatever else the file had, such as a trigger or a constraint of its own, is gone afterward.
    """
    version = file.format_in(session)
    old = _set_old_tables_aside(session)
    make_tables(session)
    try:
        if version >= FIRST_WITH_TODAYS_TABLES:
            lacking = _NEW_IN_FORMAT_4 if version < FORMAT_VERSION else set()
            for name, shape in TABLE_SHAPES.items():
                columns = set(shape.columns.keys()) - lacking
                _copy_rows(session, old[name], name, columns)
        elif version:
            _copy_rows(session, old["attempt"], "attempt", _FIRST_ATTEMPT_COLUMNS)
            first_formats.convert(session, old)
    except (KeyError, IntegrityError) as error:
        raise Damaged(f"{file.path} is damaged.") from error
    if version and version < FORMAT_VERSION:
        assignment_ids = set(session.exec(select(AssignmentRow.id)))
        convert_assignments(session, assignment_ids)
    if version == 2:
        record_stops_and_prizes(session)
    for renamed in old.values():
        run_sql(session, f"DROP TABLE {_quoted(session, renamed.name)}")


def _set_old_tables_aside(session: Session) -> dict[str, TableClause]:
    """Rename every table, and drop every index, trigger and view.

    Returns the tables by their former names. Their columns have no types, so that values are read
    just as they are stored.
    """
    connection = session.connection()
    others = "SELECT type, name FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL"
    for kind, name in connection.exec_driver_sql(others).all():
        run_sql(session, f"DROP {kind} IF EXISTS {_quoted(session, name)}")
    tables = {}
    for name in inspect(connection).get_table_names():
        new_name = f"old_{name}"
        tables[name] = table(new_name, *map(column, column_names(session, name)))
        rename = f"ALTER TABLE {_quoted(session, name)} RENAME TO {_quoted(session, new_name)}"
        run_sql(session, rename)
    return tables


def _quoted(session: Session, name: str) -> str:
    return session.connection().dialect.identifier_preparer.quote_identifier(name)


def _copy_rows(session: Session, old: TableClause, new_name: str, columns: Collection[str]) -> None:
    """Copy these columns of every row of an old table into one of today's."""
    old_columns = [old.columns[name] for name in columns]
    rows = old.select().with_only_columns(*old_columns)
    statement = insert(TABLE_SHAPES[new_name]).from_select(list(columns), rows)
    session.connection().execute(statement)
