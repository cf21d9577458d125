from tests.support.contract import strict_validator
from tests.unit.arena.game.table import FOOLS_MATE


def test_every_line_of_both_streams_fits_its_schema(club):
    pair, document = club.bot_game(), club.visitor().get("/openapi.json")
    events, game = pair.white.events(), pair.white.game(pair.id)
    pair.black.post(f"/api/bot/game/{pair.id}/chat", text="hello")
    pair.play(FOOLS_MATE)
    pair.black.post(f"/api/challenge/{pair.white.name}", **{"clock.limit": 60})

    heard = {
        "/api/stream/event": [events.expect(t) for t in ("gameStart", "gameFinish", "challenge")],
        "/api/bot/game/stream/{id}": (lines := game.rest()),
    }

    assert {line["type"] for line in lines} == {"gameFull", "chatLine", "gameState"}
    for path, lines in heard.items():
        content = document["paths"][path]["get"]["responses"]["200"]["content"]
        validator = strict_validator(document, content["application/x-ndjson"]["itemSchema"])
        assert [line for line in lines if not validator.is_valid(line)] == []
