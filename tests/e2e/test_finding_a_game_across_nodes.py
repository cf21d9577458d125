from tests.http.test_finding_a_game import seeking
from tests.http.test_notices import told
from tests.support.club import Club, Person
from tests.support.servers import Server


def test_seeks_and_notices_cross_nodes(redis_url, database_url):
    stores = ("--redis-url", redis_url, "--database-url", database_url)
    with Server(*stores) as one, Server(*stores) as two, Club(one) as club:
        near, account = club.person(), club.person()
        far = Person(two, club, account.name, account.token)
        socket = far.socket()
        socket.send("notices")
        told(socket)
        api = f"/api/tournament/{near.create(waitMinutes=60)}"
        account.post(f"{api}/join")
        said = near.post(f"{api}/announcements", text="Hello")
        told(socket, "startsSoon", "announcement")
        assert far.get("/api/account/notices")["notices"][1] == said
        account.http.delete(f"/api/account/notices/{said['id']}")
        with seeking(near, time=5, color="white") as sought, seeking(far, time=5):
            start = socket.expect("gameStart")
            assert sought.read().strip() == b""
        assert start["white"]["name"] == near.name
        near.act(start["game"], "move/e2e4").raise_for_status()
        near.act(start["game"], "takeback/yes").raise_for_status()
        socket.expect("takebackOffer")
        socket.send("takeback", game=start["game"])
        socket.expect("takeback", ply=0)
        near.act(start["game"], "move/d2d4").raise_for_status()
        socket.expect("move", ply=1, uci="d2d4")
