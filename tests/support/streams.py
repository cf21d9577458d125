"""Players who use the Bot API of a test server, line by line."""

import json
import secrets
import socket
from contextlib import suppress
from http.client import HTTPConnection

from tests.support.club import PATIENCE_SECONDS, Club, Person, credited


class Stream:
    def __init__(self, port, path, token):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self._connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        self._socket = self._connection.sock
        self.response = self._connection.getresponse()
        assert self.response.status == 200, self.response.read()

    def line(self):
        """The next line as it came: a newline for a keep-alive, and nothing at the end."""
        return self.response.readline()

    def expect(self, type, **fields):
        """The next line of this type with these fields. Those before it are dropped."""
        keep_alives = 0
        while text := self.line():
            line = json.loads(text) if text.strip() else {}
            if {"type": type, **fields}.items() <= line.items():
                return line
            keep_alives += not line
            assert keep_alives < 15, f"No {type} with {fields} came"
        raise AssertionError(f"The stream ended with no {type} with {fields}")

    def rest(self):
        """All that comes until the server ends the stream."""
        texts = []
        while text := self.line():
            texts.append(text)
            assert texts.count(b"\n") < 10, "The stream stays open"
        return [json.loads(text) for text in texts if text.strip()]

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self.response.close()
        self._connection.close()


def ends_after_the_full_game(server, stream):
    """Whether the server ends this unread game stream, having told of nothing but credits."""
    full, *states = stream.rest()
    are_credits = len(states) <= len(credited(server, full["id"]))
    return full["type"] == "gameFull" and are_credits


class Bot(Person):
    def stream(self, path):
        stream = Stream(self._server.port, path, self.token)
        self._stack.callback(stream.close)
        return stream

    def events(self):
        return self.stream("/api/stream/event")

    def game(self, game):
        return self.stream(f"/api/bot/game/stream/{game}")

    def act(self, game, action, **options):
        return self.http.post(f"/api/bot/game/{game}/{action}", **options)


class BotClub(Club):
    def bot(self):
        spare = self.server.__dict__.setdefault("spare_bots", [])
        if not spare:
            names = ("B" + secrets.token_hex(5) for _ in range(150))
            spare += self.server.add_users(*names, bot=True).items()
        return Bot(self.server, self, *spare.pop())

    def bot_game(self, **settings):
        return BotPair(self, **settings)


class BotPair:
    """Two bots that the organiser has entered, at the start of an arena game."""

    def __init__(self, club, **settings):
        self.organiser = club.arbiter()
        self.tournament = self.organiser.create(**settings)
        bots, seated = [club.bot(), club.bot()], {}
        for bot in bots:
            bot.event_stream = bot.events()
            self.organiser.post(f"/api/tournament/{self.tournament}/player/{bot.name}")
        for bot in bots:
            self.start = bot.event_stream.expect("gameStart")["game"]
            seated[self.start["color"]] = bot
        self.white, self.black = seated["white"], seated["black"]
        self.id, self.ply = self.start["id"], 0

    def play(self, moves):
        for uci in moves.split():
            self.ply += 1
            response = (self.white if self.ply % 2 else self.black).act(self.id, f"move/{uci}")
            assert response.status_code == 200, response.text
