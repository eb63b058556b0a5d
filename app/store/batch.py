"""The rows that actions write, gathered so that many actions cost one statement of each kind."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, Executable, Table, bindparam

from app.store.schema import campaigns, documents, entries, listings


def _the_row(table: Table) -> tuple[ColumnElement[bool], ...]:
    return table.c.campaign_id == bindparam("campaign"), table.c.id == bindparam("row")


_SET_SEQ = campaigns.update().where(campaigns.c.id == bindparam("campaign"))
_ADD_DOCUMENT = documents.insert()
_UPDATE_DOCUMENT = documents.update().where(*_the_row(documents))
_DELETE_DOCUMENT = documents.delete().where(*_the_row(documents))
_ADD_ENTRY = entries.insert()
_SET_STATUS = entries.update().where(*_the_row(entries))
_UPDATE_ENTRY = entries.update().where(*_the_row(entries))
_DELETE_LISTINGS = listings.delete().where(
    listings.c.campaign_id == bindparam("campaign"), listings.c.seq == bindparam("entry")
)
_ADD_LISTING = listings.insert()
# Deletions come first, because a document moves to the end by being deleted and added again.
_IN_ORDER = (
    _SET_SEQ,
    _DELETE_DOCUMENT,
    _ADD_DOCUMENT,
    _UPDATE_DOCUMENT,
    _ADD_ENTRY,
    _UPDATE_ENTRY,
    _SET_STATUS,
    _DELETE_LISTINGS,
    _ADD_LISTING,
)


class Batch:
    """One campaign's rows."""

    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        self.rows: list[tuple[Executable, dict[str, object]]] = []

    def set_seq(self, seq: int) -> None:
        self._change(_SET_SEQ, seq=seq)

    def add_document(self, document_id: str, kind: str, body: str) -> None:
        self._add(_ADD_DOCUMENT, id=document_id, kind=kind, body=body)

    def update_document(self, document_id: str, body: str) -> None:
        self._change(_UPDATE_DOCUMENT, row=document_id, body=body)

    def delete_document(self, document_id: str) -> None:
        self._change(_DELETE_DOCUMENT, row=document_id)

    def add_entry(self, **entry: object) -> None:
        self._add(_ADD_ENTRY, **entry)

    def update_entry(self, entry_id: str, **columns: object) -> None:
        self._change(_UPDATE_ENTRY, row=entry_id, **columns)

    def set_status(self, entry_id: str, status: str) -> None:
        self._change(_SET_STATUS, row=entry_id, status=status)

    def add_listing(self, seq: int, reader: str, words: str, tags: Iterable[str]) -> None:
        self._add(_ADD_LISTING, seq=seq, reader=reader, words=words, tags=f" {' '.join(sorted(tags))} ")

    def delete_listings(self, seq: int) -> None:
        self._change(_DELETE_LISTINGS, entry=seq)

    def _add(self, statement: Executable, **columns: object) -> None:
        self.rows.append((statement, {"campaign_id": self._campaign_id, **columns}))

    def _change(self, statement: Executable, **columns: object) -> None:
        self.rows.append((statement, {"campaign": self._campaign_id, **columns}))


def write(db: Connection, *batches: Batch) -> None:
    for statement in _IN_ORDER:
        if rows := [row for batch in batches for its_statement, row in batch.rows if its_statement is statement]:
            db.execute(statement, rows)
