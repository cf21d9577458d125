from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, String, Table, Text

from app.platform.sql.tables import metadata

blocks = Table(
    "blocks",
    metadata,
    Column("user_id", String(30), ForeignKey("users.id"), primary_key=True),
    Column("blocked_id", String(30), ForeignKey("users.id"), primary_key=True, index=True),
)

# The digest of each id that an account has given up, which nobody but its `heir` may take again.
# It `is_purged` once the stores' files have been written anew without it.
retired_names = Table(
    "retired_names",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("heir_id", String(30), nullable=False),
    Column("revision", BigInteger, nullable=False, index=True),
    Column("is_purged", Boolean, nullable=False),
)

# Who a user is to a provider of sign-ins.
identities = Table(
    "identities",
    metadata,
    Column("issuer", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("user_id", String(30), ForeignKey("users.id"), nullable=False, index=True),
)
