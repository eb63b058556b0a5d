import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.store import campaigns as rows
from app.store.schema import metadata


def test_the_migrations_build_the_schema_that_the_code_expects(database):
    with database.read() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_a_write_is_on_disk_before_it_returns(database):
    with database.write() as db:
        pragmas = [
            db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]


def test_a_write_that_fails_leaves_nothing(database):
    def half_a_write():
        with database.write() as db:
            rows.add(db, "c", "Bell", "luck", "invite", "display")
            raise RuntimeError

    with pytest.raises(RuntimeError):
        half_a_write()
    with database.read() as db:
        assert rows.seq(db, "c") is None


def test_no_seat_token_is_stored(database, party):
    party.gm.do("roll", expression="d6")
    stored = b"".join(file.read_bytes() for file in database.path.parent.glob("test.db*"))
    assert party.gm.seat.campaign.id.encode() in stored
    assert not any(person.token.encode() in stored for person in (party.gm, party.ann, party.bob))
