"""Every format that can be imported into a campaign."""

import re
from functools import partial

from app.exchange.adventures import read_lone_table, read_markdown, read_text
from app.exchange.characters import read_character
from app.exchange.documents.pastes import Paste
from app.exchange.documents.reading import read_document, read_journal, read_paste
from app.exchange.files import ZIP, Upload
from app.exchange.foreign import read_compendium, read_foreign
from app.exchange.other_kinds import refuse_other_kinds
from app.exchange.own_content import read_own_content
from app.exchange.packs import read_pack
from app.exchange.reading import ParsedFile, Reader
from app.exchange.spreadsheets import read_spreadsheet
from app.exchange.stat_lines import read_stat_lines
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed
from app.rules.table.game import Game
from app.rules.table.labels import labels_of
from app.rules.table.prep.dialect import dialect_at

# Its JSON, or the name of any file in its zip.
_CAMPAIGN = re.compile(
    rb'"format"\s*:\s*"tableside.campaign"|\APK.*(\.tableside\.json|originals/[0-9a-f]{64}\.pdf)', re.DOTALL
)


def _readers(game: Game, table: Table, *, is_gm: bool) -> tuple[Reader, ...]:
    """The first to know a file reads it, so those that go by a mere look come last."""
    dialect = dialect_at(game, table)
    words = game.words(table)
    return (
        partial(read_compendium, words=words),  # which is not one JSON value
        read_character,
        read_pack,
        partial(read_journal, dialect=dialect, is_gm=is_gm),
        partial(read_foreign, words=words, sheet_fields=labels_of(table).fields),
        partial(read_own_content, dialect=dialect),
        read_lone_table,
        lambda upload, game: read_markdown(upload, dialect),
        partial(read_spreadsheet, words=words),
        lambda upload, game: read_text(upload, dialect),
        lambda upload, game: read_stat_lines(upload, dialect),
    )


def read(upload: Upload, game: Game, table: Table, *, is_gm: bool = True) -> ParsedFile:
    if paste := Paste.of(upload):
        read_plain = partial(read, game=game, table=table, is_gm=is_gm)
        return read_paste(paste, game, dialect_at(game, table), read_plain) if is_gm else read_plain(paste.plain)
    refuse_campaign(upload.data)
    if document := read_document(upload, game, dialect_at(game, table), is_gm=is_gm):
        return document
    refuse_other_kinds(upload)
    if not upload.data.startswith(ZIP) and not upload.text.strip():
        raise Malformed("That is empty. Choose a file, or paste some text.")
    for reader in _readers(game, table, is_gm=is_gm):
        if reading := reader(upload, game):
            return reading
    raise Malformed(
        "That is not in any format that Tableside reads. The Import and export page lists them. "
        "If it is a page of an adventure, start it with a heading such as “# The Well”."
    )


def refuse_campaign(data: bytes) -> None:
    """It goes by the file's first lines, because a campaign can be far larger than anything that is read here."""
    if _CAMPAIGN.search(data[:4096].replace(b"\0", b"")):  # in whichever encoding
        raise Malformed("That is a whole campaign. Import it on the home page, where it becomes a campaign of its own.")
