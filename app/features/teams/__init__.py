"""Teams that users create, join and lead."""
