"""The read model says the same as the archived logs, and to the same people."""

import json
import secrets

import pytest

from tests.support.servers import is_live, wait_until
from tests.unit.arena.game.table import FOOLS_MATE

JSON = {"Accept": "application/x-ndjson"}


def lines(reader, path, **query):
    answer = reader.http.get(path, params=query, headers=JSON).raise_for_status()
    return [json.loads(line) for line in answer.text.splitlines()]


class Event:
    """A team's tournament for a trophy, in which one member of the club has mated another."""

    def __init__(self, club, **fields):
        self.club, self.organiser, players = club, club.arbiter(), club.members(2)
        self.team, self.trophy = club.team(self.organiser, *players), secrets.token_hex(4)
        fields = {"conditions.teamMember.teamId": self.team, "trophy": self.trophy} | fields
        self.id = self.organiser.create(waitMinutes=30, timeZone="Asia/Tokyo", **fields)
        self.path = f"/api/tournament/{self.id}"
        self.organiser.post(f"{self.path}/players", usernames=[p.name for p in players])
        sockets = [player.socket() for player in players]
        for socket in sockets:
            socket.send("join", tournament=self.id)
        self.organiser.post(f"{self.path}/start")
        starts = [socket.expect("gameStart") for socket in sockets]
        order = slice(None, None, 1 if starts[0]["color"] == "white" else -1)
        self.game, (self.loser, self.winner) = starts[0]["game"], players[order]
        for ply, uci in enumerate(FOOLS_MATE.split()):
            sockets[order][ply % 2].send("move", game=self.game, uci=uci)
            for socket in sockets:
                socket.expect("move", uci=uci)
        for socket in sockets:
            socket.expect("rating")
            socket.close()

    def end(self, **fields):
        self.organiser.http.post(f"{self.path}/terminate", json=fields)
        return self.archived()

    def archived(self):
        wait_until(lambda: not is_live(self.club.server, self.id), "the archive")
        return self

    def listings(self, reader):
        """Its line in each list that has it."""
        home = reader.get("/api/tournament")
        lists = {
            "home": home["started"] + home["finished"],
            "created": lines(reader, f"/api/user/{self.organiser.name}/tournament/created"),
            "team": lines(reader, f"/api/team/{self.team}/tournaments"),
            "played": [each["tournament"] for each in self.played(reader, self.winner)],
        }
        found = [(name, line) for name, some in lists.items() for line in some]
        own = [(name, line) for name, line in found if line["id"] == self.id]
        assert len(own) == len(dict(own))
        return dict(own)

    def played(self, reader, player):
        return lines(reader, f"/api/user/{player.name}/tournament/played")

    def champions(self, reader):
        trophies = reader.get("/api/trophies")["trophies"]
        return [c for t in trophies if t["name"] == self.trophy for c in t["champions"]]

    def exports(self, reader, headers=JSON):
        """Its game by each way that gives it."""
        http, query = reader.http, {"opening": True, "lastFen": True}
        asked = {"params": query, "headers": headers}
        answers = [
            http.get(f"/game/export/{self.game}", **asked),
            http.get(f"/api/games/user/{self.winner.name}", **asked),
            http.get(f"/api/user/{self.winner.name}/current-game", **asked),
            http.post("/api/games/export/_ids", content=self.game, **asked),
            http.get(f"{self.path}/games", **asked),
        ]
        return [answer.text for answer in answers if answer.is_success and answer.text]

    def count(self, player):
        count = self.club.visitor().get(f"/api/user/{player.name}")["count"]
        return count["win"], count["draw"], count["loss"]


@pytest.mark.parametrize(
    "fields",
    [
        {"system": "arena", "streakable": False},
        {"system": "swiss", "nbRounds": 1},
        {"system": "roundRobin"},
        {"system": "knockout", "ladder": "1x5+3"},
    ],
    ids=lambda fields: fields["system"],
)
def test_the_read_model_says_what_the_tournaments_own_pages_say(club, fields):
    event = Event(club, **fields).end()
    for reader in (club.visitor(), event.loser, event.organiser):
        page, listed = reader.get(event.path), event.listings(reader)
        assert len(listed) == 4
        for line in listed.values():
            assert {"winner", "trophy", "teamMember"} <= line.keys()
            assert "minutes" in line or "nbRounds" in line
            same = json.dumps({name: page[name] for name in line} | {"variant": line["variant"]})
            assert json.dumps(line) == same
        results = lines(reader, f"{event.path}/results")
        for player, result in zip((event.winner, event.loser), results, strict=True):
            assert event.played(reader, player)[0]["player"] == result | {"games": 1}
        for headers in (JSON, {}):
            exports = event.exports(reader, headers)
            assert exports == [exports[-1]] * 5
        swisses = [reader.get(f"/api/swiss/{event.id}")] if fields["system"] == "swiss" else []
        assert lines(reader, f"/api/team/{event.team}/swiss") == swisses


def test_only_the_organiser_learns_from_an_old_result_who_had_not_paid(club):
    event = Event(club, system="swiss", nbRounds=3, roundInterval=600)
    event.organiser.post(event.path, entryFee=2)
    event.end()
    readers = (event.organiser, club.admin(), event.winner, club.visitor())
    told = ["unpaid" in event.played(reader, event.winner)[0]["player"] for reader in readers]
    assert told == [True, True, False, False]


def test_a_ruling_and_a_removal_after_the_finish_show_everywhere(club):
    event, visitor = Event(club).end(), club.visitor()
    event.organiser.post(f"{event.path}/result", game=event.game, result="1-0", reason="Appeal")
    event.archived()
    assert {line["winner"]["name"] for line in event.listings(visitor).values()} == {
        event.loser.name
    }
    assert [champion["name"] for champion in event.champions(visitor)] == [event.loser.name]
    assert [json.loads(game)["winner"] for game in event.exports(visitor)] == ["white"] * 5
    assert (event.count(event.loser), event.count(event.winner)) == ((1, 0, 0), (0, 0, 1))
    assert event.played(visitor, event.loser)[0]["player"]["rank"] == 1

    event.organiser.post(f"{event.path}/player/{event.loser.name}/remove")
    event.archived()
    assert {line["nbPlayers"] for line in event.listings(visitor).values()} == {1}
    assert event.loser.name not in [champion["name"] for champion in event.champions(visitor)]
    assert event.played(visitor, event.loser) == []
    assert ['[WhiteRemoved "1"]' in pgn for pgn in event.exports(visitor, {})] == [True] * 5


def test_a_trophy_comes_and_goes_with_whether_its_tournament_counts(club):
    event, visitor = Event(club), club.visitor()
    for counts in (False, True, False):
        event.end(counts=counts)
        assert len(event.champions(visitor)) == counts
        assert [line["counts"] for line in event.listings(visitor).values()] == [counts] * 4


def test_an_admins_amendments_and_a_corrected_name_show_everywhere(club):
    event, visitor = Event(club, system="swiss", nbRounds=1).end(), club.visitor()

    def amend(**fields):
        club.admin().post(event.path, **fields)
        event.archived()

    def mentions(words):
        said = [*event.listings(visitor).values(), *event.champions(visitor)]
        return sum(words in str(each) for each in [*said, *event.exports(visitor, {})])

    assert mentions(event.winner.real_name) == 0
    amend(name="Renamed evening", publishNames=True)
    assert mentions("Renamed evening") == mentions(event.winner.real_name) == 10
    assert len(lines(visitor, f"/api/team/{event.team}/swiss", name="renamed EVENING")) == 1
    event.winner.real_name += "son"
    club.import_roster([event.winner])
    wait_until(lambda: mentions(event.winner.real_name) == 10, "the new name")
    amend(hidden=True)
    assert (mentions(""), event.count(event.winner)) == (0, (0, 0, 0))
    amend(hidden=False)
    assert (mentions(""), event.count(event.winner)) == (10, (1, 0, 0))


def test_a_game_leaves_public_counts_as_soon_as_its_tournament_is_made_private(club):
    event = Event(club)
    assert event.count(event.winner) == (1, 0, 0)
    event.organiser.post(event.path, private=True)
    wait_until(lambda: event.count(event.winner) == (0, 0, 0), "the count")


@pytest.mark.parametrize("hidden", [False, True])
def test_archiving_changes_nothing_about_who_sees_a_private_tournament(club, hidden):
    event = Event(club, private=True)
    teammate, guest, listed, owner = (club.person() for _ in range(4))
    teammate.post(f"/team/{event.team}/join")
    bot = owner.post("/api/account/bots", username=f"B{secrets.token_hex(5)}")["username"]
    stranger = club.person()
    names = [listed.name, f"team:{club.team(stranger)}"]
    event.organiser.post(event.path, **{"conditions.allowList": names})
    club.admin().post(event.path, hidden=hidden)
    club.admin().post(f"/api/user/{event.organiser.name}/arbiter", trusted=False)
    event.organiser.post(f"{event.path}/players", usernames=[guest.name, bot])
    event.organiser.post(f"{event.path}/player/{event.loser.name}/remove")
    event.loser.post(f"/team/{event.team}/quit")
    insiders = [teammate, guest, listed, owner]
    outsiders = [club.visitor(), stranger, event.loser]
    readers = [*insiders, *outsiders, event.winner, event.organiser, club.admin()]

    def seen():
        return [(set(event.listings(reader)), len(event.exports(reader))) for reader in readers]

    live = seen()
    assert [games for _, games in live] == [0 if hidden else 5] * 4 + [0, 0, 4, 5, 5, 5]
    event.end()
    assert seen() == live


def test_live_and_archived_tournaments_share_one_order_and_one_limit(club):
    organiser = club.person()
    made = []
    for _ in range(3):
        made.append(id := organiser.create())
        organiser.post(f"/api/tournament/{id}/terminate")
        wait_until(lambda id=id: not is_live(club.server, id), "the archive")
    made.append(organiser.create(waitMinutes=30))
    path = f"/api/user/{organiser.name}/tournament/created"
    assert [line["id"] for line in lines(organiser, path)] == made[::-1]
    assert [line["id"] for line in lines(organiser, path, nb=2)] == made[:1:-1]
    assert [line["id"] for line in lines(organiser, path, nb=2, status=30)] == made[2:0:-1]
