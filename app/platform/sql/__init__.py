"""Access to SQLite or PostgreSQL."""
