"""The tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _campaign_id(*, primary_key: bool = False) -> Column[str]:
    reference = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", String(32), reference, nullable=False, primary_key=primary_key)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("rules", String(32), nullable=False),
    Column("invite", String(32), nullable=False, unique=True),
    Column("invite_open", Boolean, nullable=False),
    Column("display", String(32), nullable=False, unique=True),  # the code in the table display's link
    Column("archived", Boolean, nullable=False),
    Column("version", Integer, nullable=False, server_default="2"),  # of its documents and entries
    # Every write locks this row first and moves the number on, so a campaign's writers queue.
    Column("seq", Integer, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    _campaign_id(primary_key=True),
    Column("id", String(32), primary_key=True),  # an imported copy of a campaign has the same ones
    Column("seq", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("role", String(16), nullable=False),
    Column("token_hash", String(64), nullable=False, unique=True),
    Column("bookmark", Text),  # a GM's place in the adventure, as JSON
)

# Requests to have a seat back, until the GM answers them.
claims = Table(
    "claims",
    metadata,
    _campaign_id(primary_key=True),
    Column("token_hash", String(64), primary_key=True),  # which becomes the seat's, if the GM agrees
    Column("seat_id", String(32), nullable=False),
    Column("code", String(8), nullable=False),
    Column("expires", BigInteger, nullable=False),  # in seconds since 1970
)

documents = Table(
    "documents",
    metadata,
    Column("position", Integer, primary_key=True),  # keeps them in the order of their creation
    _campaign_id(),
    Column("id", String(80), nullable=False),
    Column("kind", String(32), nullable=False),
    Column("body", Text, nullable=False),
    UniqueConstraint("campaign_id", "id"),
)

entries = Table(
    "entries",
    metadata,
    _campaign_id(primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("id", String(32), nullable=False),
    Column("request_key", String(64)),
    Column("status", String(16), nullable=False),  # the only column that play updates
    Column("touches", Text, nullable=False),  # ids, so that undo can skip most entries unread
    Column("body", Text, nullable=False),
    UniqueConstraint("campaign_id", "id"),
    UniqueConstraint("campaign_id", "request_key"),
)

# What each reader can find an entry by. Kept apart and narrow, so that a search never reads the entries' bodies.
listings = Table(
    "listings",
    metadata,
    _campaign_id(primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("reader", String(32), primary_key=True),
    Column("tags", Text, nullable=False),
    Column("words", Text, nullable=False),
    sqlite_with_rowid=False,
)

pictures = Table(
    "pictures",
    metadata,
    _campaign_id(primary_key=True),
    Column("id", String(32), primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# The PDFs that each campaign holds. Their bytes are in files.
originals = Table(
    "originals",
    metadata,
    Column("position", Integer, primary_key=True),
    # None once the campaign has let go of it, until the file has been dealt with.
    Column("campaign_id", String(32), ForeignKey("campaigns.id", ondelete="SET NULL")),
    Column("id", String(64), nullable=False),  # the SHA-256 of its bytes
    Column("size", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    UniqueConstraint("campaign_id", "id"),
)

# Campaigns that are being imported. Their seats wait here, so nobody can reach one until it is whole.
arrivals = Table(
    "arrivals",
    metadata,
    _campaign_id(primary_key=True),
    Column("ticket_hash", String(64), nullable=False, unique=True),
    Column("expires", BigInteger, nullable=False),  # in seconds since 1970
    Column("seats", Text),  # set once everything else is in
)

# Campaigns that are only for trying things out, and are cleared away.
demos = Table(
    "demos",
    metadata,
    _campaign_id(primary_key=True),
    Column("expires", BigInteger, nullable=False),  # in seconds since 1970
)
