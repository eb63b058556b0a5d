"""Importing. A campaign is written in short transactions and has no seats, so nobody can reach it, until it is opened.

By then all of it has been checked, so what a preview shows is exactly what is imported.
"""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

from sqlalchemy import Connection

from app.exchange.campaign.archive import Archive, opened
from app.exchange.campaign.audit import Audit, rehearse
from app.exchange.campaign.format import About, PictureRecord, SeatRecord
from app.exchange.campaign.head import Head, at, parsed
from app.exchange.campaign.progress import Progress
from app.exchange.campaign.scanning import read_head, read_items
from app.exchange.pictures import Picture
from app.play import tokens
from app.play.campaign import Campaign, WrongLink
from app.play.campaigns import add_seat
from app.play.campaigns.originals import MAX_MEGABYTES as MAX_MEGABYTES_OF_PDFS
from app.play.campaigns.pictures import MAX_MEGABYTES as MAX_MEGABYTES_OF_PICTURES
from app.play.log.storage import append
from app.play.writing.snapshots import load, save_documents
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, Missing
from app.rules.core.upgrades import VERSION
from app.rules.table.books.documents import Book
from app.rules.table.figures import Figure
from app.rules.table.journal.cards import JournalCard
from app.rules.table.labels import labels_of, title_of
from app.rules.table.maps.documents import Map
from app.store import batch, originals, pending_imports, pictures
from app.store import campaigns as rows
from app.store.database import UNAVAILABLE, Database

# An import that has not written for the first, or not been opened within the second, is cleared away.
WRITING_SECONDS = 120
WAITING_SECONDS = 3600

_ROWS_AT_ONCE = 300
_BYTES_AT_ONCE = 2**19
_EXPIRED = "That import is no longer waiting: it was finished, cancelled or left too long."


@dataclass(frozen=True)
class ImportPreview:
    ticket: str  # opens or discards it
    about: About
    game_name: str
    look: str
    seats: tuple[SeatRecord, ...]
    characters: tuple[str, ...]
    books: tuple[str, ...]
    maps: int
    cards: int
    pdfs: int
    books_without_pdfs: tuple[str, ...]  # which had them
    entries: int


@dataclass(frozen=True)
class Opened:
    campaign: Campaign
    tokens: dict[Viewer, str]  # for every seat, the importer's first

    @property
    def token(self) -> str:
        return next(iter(self.tokens.values()))


def stage(database: Database, file: IO[bytes], progress: Progress) -> ImportPreview:
    with opened(file, database.originals.scratch, progress) as archive:
        return _stage(database, archive, progress)


def _stage(database: Database, archive: Archive, progress: Progress) -> ImportPreview:
    log = read_items(archive.json, "entries", progress, "Upgrading the log")
    head = Head.of(read_head(archive.json, progress), log, progress)
    campaign_id = tokens.new_id()
    ticket = tokens.new_token()
    with database.write() as db:
        rows.add(db, campaign_id, head.about.name, head.game.key, tokens.new_invite(), tokens.new_invite(), VERSION)
        pending_imports.add(db, campaign_id, tokens.digest(ticket), _in(WRITING_SECONDS))
    try:
        writer = _Writer(database, campaign_id)
        pdfs = _write_originals(writer, head, archive, progress)
        _write_pictures(writer, head, archive.json, progress)
        entries = _write(writer, head, archive.json, progress)
    except BaseException:
        with suppress(*UNAVAILABLE):  # it expires in any case
            discard(database, ticket)
        raise
    figures = head.table.all(Figure)
    return ImportPreview(
        ticket=ticket,
        about=head.about,
        game_name=title_of(head.game, head.table),
        look=labels_of(head.table).look,
        seats=head.seats,
        characters=tuple(figure.name for figure in figures if figure.is_character),
        books=tuple(book.title for book in head.table.all(Book)),
        maps=len(head.table.all(Map)),
        cards=sum(not card.about for card in head.table.all(JournalCard)),
        pdfs=len(pdfs),
        books_without_pdfs=tuple(book.title for book in head.table.all(Book) if book.original not in (None, *pdfs)),
        entries=entries,
    )


def open_up(database: Database, ticket: str) -> Opened:
    """Give a staged campaign its seats, each with a new token."""
    with database.write() as db:
        waiting = pending_imports.take(db, tokens.digest(ticket), _in(0))
        if waiting is None:
            raise WrongLink(_EXPIRED)
        given = {}
        for seq, seat in enumerate(map(SeatRecord.model_validate, json.loads(waiting.seats))):
            given[seat.viewer] = tokens.new_token()
            add_seat(db, waiting.campaign_id, seq, seat.viewer, given[seat.viewer])
            if seat.bookmark:
                rows.update_seat(db, waiting.campaign_id, seat.id, bookmark=seat.bookmark.model_dump_json())
        return Opened(load(db, waiting.campaign_id, rows.get(db, waiting.campaign_id).seq), given)


def discard(database: Database, ticket: str) -> None:
    with database.write() as db:
        campaign_id = pending_imports.give_up(db, tokens.digest(ticket))
    if campaign_id:
        _clear(database, campaign_id)
        originals.clear_released(database)


def clear_leftovers(database: Database) -> None:
    """What a killed server, a closed tab or a preview that nobody answered has left."""
    with database.read() as db:
        expired = pending_imports.expired(db, _in(0))
    for campaign_id in expired:
        _clear(database, campaign_id)
    originals.clear_released(database)
    database.originals.clear_abandoned()


def _clear(database: Database, campaign_id: str) -> None:
    while True:
        with database.write() as db:
            if not pending_imports.clear_some(db, campaign_id, _in(0), _ROWS_AT_ONCE):
                return
        time.sleep(0.001)  # or this thread would have the lock again before a waiting one woke


class _Writer:
    """Gathers rows, and writes them whenever there are enough for one short transaction."""

    def __init__(self, database: Database, campaign_id: str) -> None:
        self.database = database
        self.campaign_id = campaign_id
        self._batch = batch.Batch(campaign_id)
        self._bytes = 0

    @contextmanager
    def adding(self) -> Iterator[batch.Batch]:
        before = len(self._batch.rows)
        yield self._batch
        self._bytes += sum(len(str(row.get("body", ""))) for _, row in self._batch.rows[before:])
        if len(self._batch.rows) >= _ROWS_AT_ONCE or self._bytes >= _BYTES_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        with self.transaction() as db:
            batch.write(db, self._batch)
        self._batch = batch.Batch(self.campaign_id)
        self._bytes = 0

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.database.write() as db:
            if not pending_imports.renew(db, self.campaign_id, _in(0), expires=_in(WRITING_SECONDS)):
                raise Missing(_EXPIRED)
            yield db


def _write_originals(writer: _Writer, head: Head, archive: Archive, progress: Progress) -> list[str]:
    """Returns their ids. One that the file only names is not taken, even if this server has it for someone else."""
    sizes = {each: size for each in head.originals if (size := archive.size_of(each)) is not None}
    total = sum(sizes.values())
    if total > MAX_MEGABYTES_OF_PDFS * 2**20:
        raise Malformed(f"That file has more than {MAX_MEGABYTES_OF_PDFS:,} MB of PDFs, which is the limit.")
    files = writer.database.originals
    done = 0

    def report(length: int) -> None:
        nonlocal done
        done += length
        progress.report("Checking the PDFs", done / total)

    for original, size in sizes.items():
        with files.arriving() as file:
            archive.unpack(original, file, report)
            with writer.transaction() as db:
                originals.add(writer.database, db, writer.campaign_id, originals.Held(original.id, size, original.name))
            files.put(original.id, file)
    return [original.id for original in sizes]


def _write_pictures(writer: _Writer, head: Head, file: IO[bytes], progress: Progress) -> None:
    sizes: dict[str, int] = {}
    items = read_items(file, "pictures", progress, "Reading the pictures")
    for seq, item in enumerate(islice(items, head.pictures)):  # which spares a pass over the log
        with at(f"picture {seq + 1}"):
            record = parsed(PictureRecord, item)
            if record.id in sizes:
                raise Malformed("Another picture has the same id.")
            picture = Picture.as_stored(record.data)
        sizes[record.id] = len(picture.data)
        if sum(sizes.values()) > MAX_MEGABYTES_OF_PICTURES * 2**20:
            raise Malformed(f"That file has more than {MAX_MEGABYTES_OF_PICTURES} MB of pictures, which is the limit.")
        with writer.transaction() as db:
            pictures.add(db, writer.campaign_id, record.id, seq, picture.data)


def _write(writer: _Writer, head: Head, file: IO[bytes], progress: Progress) -> int:
    """Returns the number of entries."""
    campaign_id = writer.campaign_id
    audit = Audit(head.game, head.upgrade)
    for document in head.table:
        with writer.adding() as its_rows:
            save_documents(its_rows, Table(), head.table, [document.id])
    for raw in read_items(file, "entries", progress, "Reading the log"):
        with writer.adding() as its_rows:
            append(its_rows, audit.admit(raw))
        progress.give_way()
    audit.close(head.table)
    writer.flush()

    seq = max(audit.last_seq, len(head.seats), head.pictures)
    with writer.database.read() as db:
        campaign = load(db, campaign_id, seq)
    rehearse(replace(campaign, seats={seat.id: seat.viewer for seat in head.seats}))
    with writer.transaction() as db:
        rows.update(db, campaign_id, seq=seq, invite_open=head.about.invite_open, archived=head.about.archived)
        waiting = json.dumps([seat.model_dump() for seat in head.seats])
        pending_imports.renew(db, campaign_id, _in(0), expires=_in(WAITING_SECONDS), seats=waiting)
    return audit.entries


def _in(seconds: int) -> int:
    return int(time.time()) + seconds
