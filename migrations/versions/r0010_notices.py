"""What waits for a member who is away."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
