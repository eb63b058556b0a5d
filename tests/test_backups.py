import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from threading import Event

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.play.campaigns import Campaigns
from app.settings import RESOURCES
from app.store import migrations
from app.store.backed_up_originals import originals_of_backups
from app.store.backend import Unusable
from app.store.backup import copies_of
from app.store.daily_backups import refresh_daily_backup
from app.store.database import Database
from tests.originals import add_book, read
from tests.support import Person

SALT, BELL = b"%PDF-1.7 the salt stair", b"%PDF-1.7 the drowned bell"
NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "9000", "{}"
def upgrade():
    op.execute("UPDATE campaigns SET name = 'Migrated'")
"""


@pytest.fixture
def path(database):
    return database.backend.path


@pytest.fixture
def tableside(path):
    def run(*arguments, url=f"sqlite:///{path}"):
        result = CliRunner().invoke(cli, list(map(str, arguments)), env={"TABLESIDE_DATABASE_URL": url})
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result.exit_code, result.output

    return run


@pytest.fixture
def copy(tableside, gm, tmp_path):
    gm.do("say", text="Before the backup")
    assert tableside("backup", tmp_path / "copy ?#%.db")[0] == 0
    return tmp_path / "copy ?#%.db"


def ask(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def said(path, person):
    with closing(Database(f"sqlite:///{path}")) as database:
        return [entry.text.split(": ")[1] for entry in Person(Campaigns(database), None, person.token).log()]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")}


def test_a_backup_taken_during_play_is_one_file_of_one_moment(tableside, gm, tmp_path):
    def keep_playing():
        while not over.is_set():
            gm.do("clock.advance", minutes=1)
            begun.set()

    begun, over, folder = Event(), Event(), tmp_path / "backups"
    folder.mkdir()
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(keep_playing)
        try:
            assert begun.wait(20)
            assert tableside("backup", folder)[0] == 0
        finally:
            over.set()
    playing.result()
    (copy,) = folder.iterdir()
    [(entries,)] = ask(copy, "SELECT count(*) FROM entries")
    assert entries > 0
    assert ask(copy, "SELECT json_extract(body, '$.minutes') FROM documents WHERE id = 'clock'") == [
        (8 * 60 + entries,)
    ]


def test_a_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces(tableside, database, path, copy, gm):
    gm.do("say", text="After it")
    assert tableside("restore", copy) == (1, f"{path} is in use. Stop the server, and then restore.\n")
    database.close()
    assert tableside("restore", copy)[0] == 0
    (kept,) = path.parent.glob("test-replaced-*")
    assert (said(path, gm), said(kept, gm)) == (["Before the backup"], ["Before the backup", "After it"])


@pytest.mark.parametrize("mishap", [lambda path: path.write_bytes(b"?" * 9000), lambda path: path.unlink()])
def test_a_ruined_or_lost_database_can_be_restored(tableside, database, path, copy, gm, mishap):
    database.close()
    mishap(path)
    assert tableside("restore", copy)[0] == 0
    assert said(path, gm) == ["Before the backup"]


@pytest.mark.parametrize(
    ("spoil", "sentence"),
    [
        (lambda copy: copy.write_bytes(copy.read_bytes()[:-9000]), "malformed"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:-9000] + b"?" * 9000), "malformed"),
        (lambda copy: copy.write_text('{"format": "tableside.campaign"}'), "not a Tableside database"),
        (lambda copy: copy.write_text(""), "not a Tableside database"),
        (lambda copy: ask(copy, "UPDATE alembic_version SET version_num = '9999'"), "newer Tableside"),
        (lambda copy: copy.unlink(), "no file"),
    ],
    ids=["cut short", "overwritten", "an export", "empty", "newer", "missing"],
)
def test_a_bad_backup_changes_nothing(tableside, database, copy, tmp_path, spoil, sentence):
    database.close()
    spoil(copy)
    before = contents(tmp_path)
    status, output = tableside("restore", copy)
    assert (status, contents(tmp_path)) == (1, before)
    assert sentence in output


def test_a_backup_overwrites_nothing_and_says_what_it_cannot_do(tableside, copy, tmp_path):
    before = contents(tmp_path)
    assert "there already" in tableside("backup", copy)[1]
    assert "No such file" in tableside("backup", tmp_path / "nowhere" / "copy.db")[1]
    assert "no database" in tableside("backup", tmp_path, url=f"sqlite:///{tmp_path / 'typo.db'}")[1]
    for command in ("backup", "restore"):
        assert "pg_dump" in tableside(command, copy, url="postgresql://127.0.0.1/tableside")[1]
    assert contents(tmp_path) == before


def test_a_copy_is_made_before_a_migration_and_at_no_other_start(database, gm, tmp_path, monkeypatch):
    database.migrate()
    assert list(tmp_path.glob("*before*")) == []
    folder = shutil.copytree(RESOURCES / "migrations", tmp_path / "migrations")
    (folder / "versions" / "9000.py").write_text(NEXT_MIGRATION.format(migrations.revisions()[-1]))
    monkeypatch.setattr(migrations, "RESOURCES", tmp_path)
    database.migrate()
    assert ask(tmp_path / "test-before-9000.db", "SELECT name FROM campaigns") == [("The Drowned Bell",)]
    assert list(gm.campaigns.names().values()) == ["Migrated"]


@pytest.mark.parametrize("ending", ["db.close()", "db.execute('PRAGMA journal_mode=DELETE')", "os._exit(0)"])
def test_a_database_from_a_newer_version_is_refused_untouched(database, path, tmp_path, ending):
    newer = (
        "db = sqlite3.connect(sys.argv[1]); db.execute('UPDATE alembic_version SET version_num = 9999'); db.commit()"
    )
    subprocess.run([sys.executable, "-c", f"import os, sqlite3, sys; {newer}; {ending}", path], check=True)
    before = contents(tmp_path)
    with pytest.raises(Unusable, match="newer Tableside"):
        database.migrate()
    database.close()
    assert contents(tmp_path) == before


@pytest.mark.parametrize("kept_bytes", [0, 6_000])
def test_an_emptied_or_cut_database_is_named_with_the_command_that_restores_it(
    tableside, path, database, gm, kept_bytes
):
    refresh_daily_backup(path, 2, datetime(2026, 1, 1, 20))
    database.close()
    path.write_bytes(path.read_bytes()[:kept_bytes])
    code, said = tableside("gm-link")
    assert (code, ("is damaged" if kept_bytes else "is empty") in said) == (1, True)
    assert tableside("restore", said.split("tableside restore ")[1].strip())[0] == 0
    assert "The Drowned Bell" in tableside("gm-link")[1]


def test_healthy_campaigns_are_saved_from_beside_a_damaged_one(
    tableside, path, database, new_party, visit, caplog, tmp_path
):
    sick, well = new_party().gm, new_party().gm
    for n in range(200):
        sick.do("say", text=f"Marker {n:03} " * 30)
    well.do("say", text="All is well")
    database.close()
    data = bytearray(path.read_bytes())
    page = data.rindex(b'"words":"Marker 020') // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)

    assert "database is damaged" in visit(sick, "export").text
    assert "tableside restore" in caplog.text
    code, said = tableside("backup", tmp_path / "saved.db")
    assert (code, "holds all but The Drowned Bell" in said) == (1, True)
    with closing(Database(f"sqlite:///{tmp_path / 'saved.db'}")) as saved:
        saved.migrate()
        assert [entry.text for entry in Person(Campaigns(saved), None, well.token).log()] == [
            "The GM says: All is well"
        ]


def test_restoring_keeps_the_owner_and_mode_and_clears_what_a_killed_backup_left(tableside, path, database, copy):
    database.close()
    path.chmod(0o660)
    if os.geteuid() == 0:
        os.chown(path, 1234, 1234)
    before, left = path.stat(), path.with_name(".tableside-killed.partial")
    left.touch()
    os.utime(left, (0, 0))
    assert tableside("restore", copy)[0] == 0
    assert (path.stat().st_uid, path.stat().st_mode, left.exists()) == (before.st_uid, before.st_mode, False)


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "shelf").mkdir()
    return tmp_path / "shelf"


def read_in(database_path, gm, original_id):
    with closing(Database(f"sqlite:///{database_path}")) as database:
        return read(Person(Campaigns(database), None, gm.token), original_id)


def stamps(folder):
    files = originals_of_backups(folder).folder.iterdir()
    return {file.stem: (file.stat().st_ino, file.stat().st_mtime_ns) for file in files}


def test_a_second_backup_copies_only_new_pdfs_and_another_machine_gets_them_all(tableside, gm, shelf, tmp_path):
    salt = add_book(gm, "The Salt Stair", SALT)
    assert "Keep that folder beside it" in tableside("backup", shelf / "first.db")[1]
    before = stamps(shelf)
    bell = add_book(gm, "The Drowned Bell", BELL)
    tableside("backup", shelf / "second.db")
    assert stamps(shelf)[salt] == before[salt]

    stick = shutil.move(shelf, tmp_path / "stick")
    elsewhere = tmp_path / "elsewhere" / "other.db"
    assert tableside("restore", stick / "second.db", url=f"sqlite:///{elsewhere}")[0] == 0
    assert [read_in(elsewhere, gm, each) for each in (salt, bell)] == [SALT, BELL]


def test_a_damaged_pdf_is_never_backed_up_and_a_restore_mends_it(tableside, gm, database, path, shelf, tmp_path):
    salt = add_book(gm, "The Salt Stair", SALT)
    tableside("backup", shelf / "good.db")
    database.originals.find(salt).write_bytes(b"rot")
    assert "gone or damaged: The Salt Stair.pdf" in tableside("backup", tmp_path / "late.db")[1]
    database.close()

    assert "no printed pages: The Salt Stair.pdf" in tableside("restore", tmp_path / "late.db")[1]
    assert "no printed pages" not in tableside("restore", shelf / "good.db")[1]
    assert read_in(path, gm, salt) == SALT


def test_daily_backups_keep_a_deleted_campaigns_pdfs_for_as_long_as_they_keep_it(
    tableside, new_party, campaigns, path, tmp_path
):
    def play_on(day, hour=20):
        stays.do("say", text="Onward")
        refresh_daily_backup(path, 2, datetime(2026, 1, day, hour))
        return stamps(path.parent / "backups")

    stays, goes = new_party().gm, new_party().gm
    salt, bell = add_book(stays, "The Salt Stair", SALT), add_book(goes, "The Drowned Bell", BELL)
    first = play_on(1)
    campaigns.delete(goes.seat.campaign)
    assert play_on(1, hour=21) == play_on(2) == first

    rescue = tmp_path / "rescue.db"
    tableside("restore", *copies_of(path, "kept"), url=f"sqlite:///{rescue}")
    assert read_in(rescue, goes, bell) == BELL
    assert play_on(3) == {salt: first[salt]}


def test_a_daily_backup_that_was_cut_off_before_its_pdfs_is_finished_next_time(gm, path):
    salt = add_book(gm, "The Salt Stair", SALT)
    copies = originals_of_backups(path.parent / "backups")
    refresh_daily_backup(path, 2, datetime(2026, 1, 1, 20))
    copies.delete(salt)
    refresh_daily_backup(path, 2, datetime(2026, 1, 1, 21))
    assert copies.ids() == {salt}
