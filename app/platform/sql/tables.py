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
    Column("moderator", Boolean, nullable=False, server_default=false()),
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("deleted", Boolean, nullable=False, server_default=false()),
    Column("muted_until_ms", BigInteger, nullable=False, server_default="0"),
    Column("suspended_until_ms", BigInteger, nullable=False, server_default="0"),
    Column("sanction_reason", Text, nullable=False, server_default=""),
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

# A row appears with a player's first entry at that speed in the ledger below.
# Every `speed` column holds a `PerfType`, so all of Chess960 counts as one speed.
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
    Column("basis", String(16), nullable=False, server_default="import"),
    Index("ix_ratings_speed", "speed", "value"),
)

# See `app.engine.archive.ledger`. It is a record, like the logs, and no rebuild touches it.
rating_entries = Table(
    "rating_entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user_id", String(30), nullable=False),
    Column("speed", String(16), nullable=False),
    Column("cause", String(16), nullable=False),
    Column("at_ms", BigInteger, nullable=False),
    Column("change", Integer, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("game", String(24), index=True),
    Column("tournament_id", String(16)),
    Column("opponent_id", String(30)),
    Column("in_hall", Boolean, nullable=False, server_default=false()),
    Column("score", Double),
    Column("if_lost", Integer),
    Column("if_drawn", Integer),
    Column("if_won", Integer),
    Column("by_id", String(30)),
    Column("reason", Text),
    Index("ix_rating_entries_user_id", "user_id", "speed", "id"),
)

# The record is the log, and the ratings that the game left. The rest is part of the read model.
games = Table(
    "games",
    metadata,
    Column("id", String(16), primary_key=True),
    # A challenge's game has none.
    Column("tournament_id", String(16), index=True),
    Column("private", Boolean, nullable=False),
    Column("white_id", String(30), nullable=False),
    Column("black_id", String(30), nullable=False),
    Column("speed", String(16), nullable=False),
    Column("rated", Boolean, nullable=False),
    # The result that stands, after any ruling.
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
    # What its tournament made of it, which is written when the tournament is archived.
    Column("ruling", String(8)),
    Column("counted", Boolean),
    Column("white_points", Double),
    Column("black_points", Double),
    Column("format_fields", Text),
    Index("ix_games_white_id", "white_id", "created_ms", "id"),
    Index("ix_games_black_id", "black_id", "created_ms", "id"),
    Index("ix_games_white_kind", "white_id", "speed", "rated", "created_ms", "id"),
    Index("ix_games_black_kind", "black_id", "speed", "rated", "created_ms", "id"),
    Index("ix_games_meeting", "white_id", "black_id", "created_ms", "id"),
)

# The log of each finished tournament and challenge. `revision` rises whenever it is stored again.
archived_logs = Table(
    "archived_logs",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("log", LargeBinary, nullable=False),
)

# The read model, from here to `rebuilds`: `flambeau rebuild` makes it again from the two above.
# A `format_fields` column has, as JSON, what only one format says. Nothing searches it.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("system", String(16), nullable=False),
    Column("creator", String(30), nullable=False),
    Column("creator_id", String(30), nullable=False),
    Column("starts_ms", BigInteger, nullable=False),
    Column("finished_ms", BigInteger, nullable=False),
    Column("time_zone", Text, nullable=False),
    Column("initial_ms", BigInteger, nullable=False),
    Column("increment_ms", BigInteger, nullable=False),
    Column("black_initial_ms", BigInteger),
    Column("variant", String(16), nullable=False, server_default="standard"),
    # How many starts were given and, if that is one, its FEN and name as JSON.
    Column("openings", Integer, nullable=False, server_default="0"),
    Column("position", Text),
    Column("rated", Boolean, nullable=False),
    Column("over_the_board", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("cancelled", Boolean, nullable=False),
    # None of those three.
    Column("public", Boolean, nullable=False),
    Column("publish_names", Boolean, nullable=False),
    Column("counts", Boolean, nullable=False),
    Column("ended_early", Boolean, nullable=False),
    Column("team", String(60)),
    Column("trophy", Text, nullable=False, index=True),
    Column("series", String(16), index=True),
    Column("winner", String(30)),
    Column("won_by_lot", Boolean, nullable=False),
    Column("players", Integer, nullable=False),
    Column("format_fields", Text, nullable=False),
    # JSON for fuller lists: see `app.features.history.particulars`.
    Column("particulars", Text, nullable=False),
    Index("ix_tournaments_finished", "finished_ms", "id"),
    Index("ix_tournaments_public", "public", "finished_ms", "id"),
    Index("ix_tournaments_creator_started", "creator_id", "starts_ms", "id"),
    Index("ix_tournaments_creator_finished", "creator_id", "finished_ms", "id"),
)

# A player's line in the final standings. `last_game_ms` is null if they had no game.
entries = Table(
    "entries",
    metadata,
    Column("tournament_id", String(16), primary_key=True),
    Column("user_id", String(30), primary_key=True),
    Column("name", String(30), nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("score", Double, nullable=False),
    Column("rating", Integer),
    Column("provisional", Boolean, nullable=False),
    Column("team", String(60)),
    Column("withdrawn", Boolean, nullable=False),
    Column("games", Integer, nullable=False),
    Column("last_game_ms", BigInteger),
    Column("format_fields", Text, nullable=False),
    # The same as the organiser sees them, if that is different.
    Column("desk_fields", Text),
    Index("ix_entries_user_id", "user_id", "last_game_ms", "tournament_id"),
)

tournament_teams = Table(
    "tournament_teams",
    metadata,
    Column("tournament_id", String(16), primary_key=True),
    Column("team_id", String(60), primary_key=True),
    Column("starts_ms", BigInteger, nullable=False),
    Index("ix_tournament_teams_team_id", "team_id", "starts_ms", "tournament_id"),
)

# Who may see a private or hidden tournament: a user's id, or `team:` and a team's.
tournament_viewers = Table(
    "tournament_viewers",
    metadata,
    Column("tournament_id", String(16), primary_key=True),
    Column("viewer", Text, primary_key=True),
    Column("finished_ms", BigInteger, nullable=False),
    Index("ix_tournament_viewers_viewer", "viewer", "finished_ms", "tournament_id"),
)

# Running totals, so that a profile costs the same however long its history is.
game_counts = Table(
    "game_counts",
    metadata,
    Column("user_id", String(30), primary_key=True),
    Column("private", Boolean, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("rated", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
)

# `latest` is JSON: the end, the id and the change of rating of each of the latest rated games.
rating_changes = Table(
    "rating_changes",
    metadata,
    Column("user_id", String(30), primary_key=True),
    Column("speed", String(16), primary_key=True),
    Column("latest", Text, nullable=False),
)

# A row for each stage that a rebuild has yet to finish, with the last key that it has done.
rebuilds = Table(
    "rebuilds",
    metadata,
    Column("stage", String(16), primary_key=True),
    Column("done_to", String(30), nullable=False),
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
