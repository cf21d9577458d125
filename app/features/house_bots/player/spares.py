"""Tells from the leaderboard when a person has no bot to play."""

from app.client import Frame


class Spares:
    def __init__(self) -> None:
        self._latest_game: dict[str, str] = {}

    def lacking(self, players: list[Frame]) -> int:
        """How many more bots it takes for each free person to have one, rematches aside."""
        self._latest_game |= {row["name"]: row["gameId"] for row in players if "gameId" in row}
        free = [row for row in players if "gameId" not in row and not row.get("withdraw")]
        bots = [row["name"] for row in free if row.get("title") == "BOT"]
        people = [row["name"] for row in free if row.get("title") != "BOT" and not row.get("away")]
        lacking = 0
        for person in people:
            game = self._latest_game.get(person)
            bot = next((b for b in bots if not game or self._latest_game.get(b) != game), None)
            if bot:
                bots.remove(bot)
            else:
                lacking += 1
        return lacking
