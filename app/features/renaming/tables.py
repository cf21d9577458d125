from sqlalchemy import Boolean, Column, String, Table, Text

from app.platform.sql.tables import metadata

# A `Renaming` that is not finished yet.
renamings = Table(
    "renamings",
    metadata,
    Column("old_id", String(30), primary_key=True),
    Column("old", Text, nullable=False),
    Column("new", Text, nullable=False),
    Column("is_deletion", Boolean, nullable=False),
    Column("real_name", Text, nullable=False),
)
