"""Saving what can be saved of a damaged SQLite database."""

import sqlite3

from app.store.schema import metadata


def copy_whole_campaigns(db: sqlite3.Connection) -> list[str]:
    """From the attached database `old` into this empty one. Returns the names of the campaigns that were left out."""
    for (statement,) in db.execute(
        "SELECT sql FROM old.sqlite_master WHERE sql NOT NULL AND name NOT LIKE 'sqlite_%'"
    ).fetchall():
        db.execute(statement)
    db.execute("INSERT INTO main.alembic_version SELECT * FROM old.alembic_version")
    present = {name for (name,) in db.execute("SELECT name FROM main.sqlite_master")}
    tables = [table for table in metadata.sorted_tables if table.name in present]
    lost = []
    for campaign_id, name in db.execute("SELECT id, name FROM old.campaigns").fetchall():
        try:
            with db:  # all of a campaign, or none of it
                db.execute("BEGIN")
                for table in tables:
                    key = "campaign_id" if "campaign_id" in table.c else "id"
                    copy = f"INSERT INTO main.{table.name} SELECT * FROM old.{table.name} WHERE {key} = ?"
                    db.execute(copy, [campaign_id])
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                raise
            lost.append(name)
    return lost
