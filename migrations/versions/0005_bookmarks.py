"""Each GM's place in the adventure"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("seats", sa.Column("bookmark", sa.Text(), nullable=True))
