from sqlalchemy import BigInteger, Column, ForeignKey, String, Table, Text

from app.platform.sql.tables import metadata

# The client's secret has to be sent to its provider, so it cannot be stored as a digest.
providers = Table(
    "providers",
    metadata,
    Column("id", String(60), primary_key=True),
    Column("name", Text, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("issuer", Text, nullable=False),
    Column("client_id", Text, nullable=False),
    Column("client_secret", Text, nullable=False),
    Column("domain", Text, nullable=False),
)

# What a user has just let an app do, until the app trades it for a token.
oauth_codes = Table(
    "oauth_codes",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("user_id", String(30), ForeignKey("users.id"), nullable=False, index=True),
    Column("client_id", Text, nullable=False),
    Column("redirect_uri", Text, nullable=False),
    Column("challenge", Text, nullable=False),
    Column("scopes", Text, nullable=False),
    Column("expires_ms", BigInteger, nullable=False),
)
