from sqlalchemy import BigInteger, Column, Integer, LargeBinary, String, Table, Text

from app.platform.sql.tables import metadata

# One row, from the admin's first answer on. `settings` is `SiteSettings` as JSON.
site = Table(
    "site",
    metadata,
    Column("id", String(8), primary_key=True),
    Column("settings", Text, nullable=False),
    Column("logo", LargeBinary),
)

# Links that let newcomers sign up. `id` is the start of the digest of a link's secret.
sign_up_links = Table(
    "sign_up_links",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("digest", String(64), nullable=False),
    Column("label", Text, nullable=False),
    Column("uses", Integer, nullable=False),
    Column("used", Integer, nullable=False),
    Column("expires_ms", BigInteger, nullable=False),
)
