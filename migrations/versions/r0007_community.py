"""The site's settings, roles, moderation and ways to sign in."""

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    pass
