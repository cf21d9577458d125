"""The tables as they are today. A change here needs a revision in `migrations/versions`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)

users = Table(
    "users",
    metadata,
    Column("id", String(30), primary_key=True),
    Column("name", String(30), nullable=False),
    Column("display_name", Text),
    Column("bot", Boolean, nullable=False),
    Column("admin", Boolean, nullable=False),
    Column("arbiter", Boolean, nullable=False, server_default=false()),
    Column("owner", String(30), ForeignKey("users.id"), index=True),
    Column("password_hash", Text),
    Column("start_rating", Integer),
    Column("created_ms", BigInteger, nullable=False),
    Column("signed_in_ms", BigInteger),
    # Rises, across all users, whenever what a server may remember of this one stops being true.
    Column("revision", BigInteger, nullable=False, index=True),
)

# Tokens, cookie sessions and sign-in links. The first admin's link has no user yet.
credentials = Table(
    "credentials",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("user_id", String(30), ForeignKey("users.id"), index=True),
    Column("scopes", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("expires_ms", BigInteger),
)

# A row appears with a player's first rated game at that speed.
ratings = Table(
    "ratings",
    metadata,
    Column("user_id", String(30), primary_key=True),
    Column("speed", String(16), primary_key=True),
    Column("value", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("played_ms", BigInteger, nullable=False),
)

# The log is the game; the other columns are what searches need, and the ratings after it.
games = Table(
    "games",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("tournament_id", String(16), index=True),
    Column("private", Boolean, nullable=False),
    Column("white_id", String(30), nullable=False),
    Column("black_id", String(30), nullable=False),
    Column("speed", String(16), nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("status", String(32), nullable=False),
    Column("winner", String(5)),
    Column("created_ms", BigInteger, nullable=False),
    Column("ended_ms", BigInteger, nullable=False),
    Column("white_rating", Integer, nullable=False),
    Column("white_provisional", Boolean, nullable=False),
    Column("white_diff", Integer),
    Column("black_rating", Integer, nullable=False),
    Column("black_provisional", Boolean, nullable=False),
    Column("black_diff", Integer),
    Column("log", LargeBinary, nullable=False),
    Index("ix_games_white_id", "white_id", "created_ms", "id"),
    Index("ix_games_black_id", "black_id", "created_ms", "id"),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("name", Text, nullable=False),
    Column("system", String(16), nullable=False),
    Column("creator", String(30), nullable=False),
    Column("creator_id", String(30), nullable=False, index=True),
    Column("starts_ms", BigInteger, nullable=False),
    Column("finished_ms", BigInteger, nullable=False, index=True),
    Column("private", Boolean, nullable=False),
    Column("winner", Text),
    Column("players", Integer, nullable=False),
    Column("listing", Text, nullable=False),
    Column("log", LargeBinary, nullable=False),
)

# The club's roster. A rating column is named for its `arena.pairing_rating.Source`.
members = Table(
    "members",
    metadata,
    Column("user_id", String(30), ForeignKey("users.id"), primary_key=True),
    Column("full_name", Text, nullable=False),
    Column("number", Text),
    Column("is_member", Boolean, nullable=False),
    Column("paid", Boolean, nullable=False),
    Column("club_rating", Integer),
    Column("federation_rapid_rating", Integer),
    Column("other_federation_rating", Integer),
    Column("federation_slow_rating", Integer),
    Column("assigned_rating", Integer),
    Column("override_rating", Integer),
    Column("override_by", String(30)),
    Column("override_ms", BigInteger),
    Column("override_reason", Text),
    Column("fide_id", Text),
    Column("federation", Text),
    Column("title", Text),
    Column("sex", Text),
    Column("birth_date", Text),
    Column("paid_cell", Text),
    Column("paid_for", String(16)),
    Column("paid_by_hand", Boolean, nullable=False, server_default=false()),
)

teams = Table(
    "teams",
    metadata,
    Column("id", String(60), primary_key=True),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("password_hash", Text),
    Column("open", Boolean, nullable=False),
    Column("created_by", String(30), ForeignKey("users.id"), nullable=False, index=True),
    Column("created_ms", BigInteger, nullable=False),
)

# Everyone who is in a team, has asked to be, or was turned away: see `Role`.
team_users = Table(
    "team_users",
    metadata,
    Column("team_id", String(60), ForeignKey("teams.id"), primary_key=True),
    Column("user_id", String(30), ForeignKey("users.id"), primary_key=True, index=True),
    Column("role", String(16), nullable=False),
    Column("message", Text, nullable=False),
    Column("since_ms", BigInteger, nullable=False),
)
