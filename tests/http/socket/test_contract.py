"""What the socket sends is what OpenAPI says, with no field left undeclared."""

import json

from tests.support.contract import strict_validator
from tests.unit.arena.game.table import FOOLS_MATE

SERVER_FRAME = {"$ref": "#/components/schemas/ServerFrame"}


def recorded(socket, heard):
    """The socket, which now adds every frame that it receives to `heard`."""
    receive = socket.connection.recv

    def recv(timeout):
        text = receive(timeout)
        heard.append(json.loads(text))
        return text

    socket.connection.recv = recv
    return socket


def test_every_frame_of_a_watched_game_fits_the_schema(club):
    organiser, heard = club.person(), []
    tournament = organiser.create(berserkable=True)
    path = f"/api/tournament/{tournament}"
    spectator = recorded(club.person().socket(), heard)
    spectator.send("watch", tournament=tournament)
    spectator.expect("me", entered=False)
    people = {recorded((person := club.person()).socket(), heard): person for _ in range(2)}
    for socket in people:
        socket.send("join", tournament=tournament)
        socket.send("watch", tournament=tournament)
        if socket is next(iter(people)):
            socket.expect("waiting")
    starts = {socket: socket.expect("gameStart") for socket in people}
    white, black = sorted(starts, key=lambda socket: starts[socket]["color"], reverse=True)
    game = starts[white]["game"]
    spectator.send("watch", game=game)
    spectator.expect("game")

    white.send("berserk", game=game)
    spectator.expect("berserk")
    for ply, uci in enumerate(FOOLS_MATE.split(), 1):
        mover = white if ply % 2 else black
        mover.send("move", game=game, uci=uci, ply=ply)
        spectator.expect("move", ply=ply)
        if ply == 2:
            mover.send("move", game=game, uci=uci, ply=ply)
            mover.expect("ack")
            mover.refused("move", game=game, uci="a1a8", ply=9)
            white.send("draw", game=game)
            black.expect("drawOffer")
            black.send("declineDraw", game=game)
            spectator.expect("drawDecline")
            spectator.send("watch", game=game, since=0)
            spectator.expect("clock")
            people[white].post(f"/api/board/game/{game}/chat", text="good luck")
            black.expect("chatLine")
    spectator.expect("gameEnd")
    black.expect("score")
    black.expect("rating")
    organiser.post(f"{path}/chat", text="well played")
    organiser.post(f"{path}/player/{people[white].name}/mute")
    spectator.expect("mute")
    organiser.post(f"{path}/terminate")
    black.expect("tournamentEnd")
    spectator.expect("standings", isFinished=True)
    for sender, answer in ((organiser, "cancel"), (people[black], "decline")):
        challenge = organiser.post(f"/api/challenge/{people[black].name}", **{"clock.limit": 60})
        black.expect("challenge")
        sender.post(f"/api/challenge/{challenge['id']}/{answer}")
    black.expect("challengeCanceled")
    black.expect("challengeDeclined")
    terms = {"clock.limit": 60, "color": "white"}
    casual = organiser.post(f"/api/challenge/{people[black].name}", **terms)["id"]
    people[black].post(f"/api/challenge/{casual}/accept")
    for action in ("move/e2e4", "takeback/yes", "takeback/no"):
        organiser.act(casual, action)
    for action in ("move/e7e5", "takeback/yes"):
        people[black].act(casual, action)
    organiser.act(casual, "takeback/yes")
    black.expect("takeback")
    organiser.act(casual, "abort")
    black.send("notices")
    black.expect("notices")
    for socket in (white, black, spectator):
        socket.settled()

    document = club.visitor().get("/openapi.json")
    validator = strict_validator(document, SERVER_FRAME)
    assert [frame for frame in heard if not validator.is_valid(frame)] == []
    assert not validator.is_valid(heard[0] | {"undeclared": 1})
    declared = document["components"]["schemas"]["ServerFrame"]["discriminator"]["mapping"]
    assert declared.keys() - {frame["type"] for frame in heard} == {"opponentGone"}


def test_an_error_frame_has_the_case_and_values_of_its_refusal(club):
    error = club.visitor().socket().refused("dance")
    assert (error["code"], error["case"]) == ("badFrame", "fields")
    assert error["error"] == "Bad frame: " + error["values"]["detail"]
