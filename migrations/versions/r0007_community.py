"""The site's settings, roles, moderation and ways to sign in."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("moderator", "banned", "deleted"):
        op.add_column("users", _needed(name, sa.Boolean(), server_default=sa.false()))
    for name in ("muted_until_ms", "suspended_until_ms"):
        op.add_column("users", _needed(name, sa.BigInteger(), server_default="0"))
    op.add_column("users", _needed("sanction_reason", sa.Text(), server_default=""))
    op.create_table(
        "site",
        sa.Column("id", sa.String(8), primary_key=True),
        _needed("settings", sa.Text()),
        sa.Column("logo", sa.LargeBinary()),
    )
    op.create_table(
        "sign_up_links",
        sa.Column("id", sa.String(16), primary_key=True),
        _needed("digest", sa.String(64)),
        _needed("label", sa.Text()),
        _needed("uses", sa.Integer()),
        _needed("used", sa.Integer()),
        _needed("expires_ms", sa.BigInteger()),
    )
    op.create_table(
        "audit_lines",
        sa.Column("id", sa.String(32), primary_key=True),
        _needed("at_ms", sa.BigInteger(), index=True),
        sa.Column("actor_id", sa.String(30), index=True),
        _needed("power", sa.String(16)),
        _needed("action", sa.Text()),
        sa.Column("subject_id", sa.String(30), index=True),
        sa.Column("target", sa.Text(), index=True),
        _needed("reason", sa.Text()),
        _needed("details", sa.Text()),
    )
    op.create_table(
        "blocks",
        sa.Column("user_id", sa.String(30), sa.ForeignKey("users.id"), primary_key=True),
        sa.Column(
            "blocked_id", sa.String(30), sa.ForeignKey("users.id"), primary_key=True, index=True
        ),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.String(16), primary_key=True),
        _needed("at_ms", sa.BigInteger()),
        _needed("reporter_id", sa.String(30), index=True),
        _needed("subject_id", sa.String(30), index=True),
        _needed("kind", sa.String(16)),
        _needed("text", sa.Text()),
        sa.Column("place", sa.String(16)),
        _needed("said", sa.Text()),
        sa.Column("closed_ms", sa.BigInteger(), index=True),
        sa.Column("closer_id", sa.String(30)),
    )
    op.create_table(
        "renamings",
        sa.Column("old_id", sa.String(30), primary_key=True),
        _needed("old", sa.Text()),
        _needed("new", sa.Text()),
        _needed("is_deletion", sa.Boolean()),
        _needed("real_name", sa.Text()),
    )
    op.create_table(
        "retired_names",
        sa.Column("digest", sa.String(64), primary_key=True),
        _needed("heir_id", sa.String(30)),
        _needed("revision", sa.BigInteger(), index=True),
        _needed("is_purged", sa.Boolean()),
    )
    op.create_table(
        "identities",
        sa.Column("issuer", sa.Text(), primary_key=True),
        sa.Column("subject", sa.Text(), primary_key=True),
        _needed("user_id", sa.String(30), sa.ForeignKey("users.id"), index=True),
    )
    op.create_table(
        "providers",
        sa.Column("id", sa.String(60), primary_key=True),
        _needed("name", sa.Text()),
        _needed("kind", sa.String(16)),
        *(_needed(name, sa.Text()) for name in ("issuer", "client_id", "client_secret", "domain")),
    )
    op.create_table(
        "oauth_codes",
        sa.Column("digest", sa.String(64), primary_key=True),
        _needed("user_id", sa.String(30), sa.ForeignKey("users.id"), index=True),
        *(
            _needed(name, sa.Text())
            for name in ("client_id", "redirect_uri", "challenge", "scopes")
        ),
        _needed("expires_ms", sa.BigInteger()),
    )


def _needed(name: str, *details: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, *details, nullable=False, **options)
