"""A member downloads all that is held on them, and deletes it."""

import asyncio
import re
import zlib

from app.platform.sql.database import Database
from app.platform.sql.tables import metadata
from tests.http.test_cheats import win
from tests.http.test_moderation import is_live_in
from tests.http.test_series import in_days
from tests.support.club import Club
from tests.support.servers import Server, flambeau, is_live, wait_until
from tests.support.traces import traces


def hall(admin, system, people, **more):
    """An event over the board that has started."""
    id = admin.create(system=system, overTheBoard=True, waitMinutes=9, **more)
    api = f"/api/tournament/{id}"
    admin.post(f"{api}/players", usernames=[each.name for each in people])
    admin.post(f"{api}/start")
    return id


def test_a_deleted_member_is_nowhere_and_their_opponents_keep_everything(own_server, tmp_path):
    with Club(own_server) as club:
        admin, game = club.admin(), club.game()
        leaver, rival = game.white_person, game.black_person
        name, leaver.real_name = leaver.name, "Zoé Quarrington"
        club.import_roster([leaver])
        arena, others = f"/api/tournament/{game.tournament}", [club.person(), club.person()]
        game.play("f2f3 e7e5 g2g4")
        leaver.post(f"{arena}/chat", text="my secret diary")
        rival.post(f"{arena}/chat", text=f"Hello {name.upper()}, or Zoé Quarrington")
        leaver.post(f"/api/board/game/{game.id}/chat", room="player", text="my secret diary")
        leaver.post(f"{arena}/withdraw")
        game.play("d8h4")
        game.organiser.post(f"{arena}/terminate")
        team, own = club.team(leaver, rival), leaver.create(waitMinutes=9)
        leaver.post("/api/account/bots", username="LeaversBot")
        leaver.post(f"/api/rel/block/{others[0].name}")
        rival.post(f"/api/user/{name}/report", text=f"{name} is rude", tournament=game.tournament)
        admin.post(f"/api/user/{name}/mute", reason="Zoé Quarrington was rude")
        listed = rival.create(waitMinutes=9, **{"conditions.allowList": name})
        rival.post(f"/api/tournament/{listed}/player/{name}")

        cup = hall(admin, "knockout", [leaver, rival], thirdPlace=False)
        for number in (1, 2, 3):
            slot = f"{':'.join(sorted([name, rival.name]))}:{number}"
            bracket = admin.http.get(f"/api/tournament/{cup}/bracket").text
            if found := re.search(rf'"([^"]*{slot})"', bracket):
                result = "1-0" if number == 1 else "1/2-1/2"
                ruling = {"game": found[1], "result": result, "reason": f"Zoé Quarrington ({name})"}
                admin.post(f"/api/tournament/{cup}/result", **ruling)
        swiss = hall(admin, "swiss", [leaver, rival, *others], nbRounds=3)
        for id in (game.tournament, cup):
            wait_until(lambda id=id: not is_live(own_server, id), "the archive")

        mine = leaver.get("/api/account/export")
        assert mine["records"]["members"][0]["full_name"] == leaver.real_name
        assert [each["id"] for each in mine["games"]] == [game.id]
        assert [line["text"] for line in mine["chat"]] == ["my secret diary"] * 2
        assert [entry["tournament"] for entry in mine["entries"]] == [swiss]
        assert not re.search("digest|password_hash|is rude", str(mine))

        pages = [f"{arena}/results", f"{arena}/games", f"/api/tournament/{cup}/results"]
        pages += [f"/api/games/user/{rival.name}", f"/api/user/{rival.name}"]
        before = [rival.http.get(page).text for page in pages]
        secrets = (name, "Quarrington", "secret diary", "LeaversBot")
        assert all(traces(own_server, word) for word in secrets)
        assert leaver.http.post("/api/account/delete", json={"confirm": "me"}).status_code == 400
        assert leaver.post("/api/account/delete", confirm=name)["isDone"]

        flambeau("backup", tmp_path / "later", "--data-dir", own_server.data_dir)
        left = traces(own_server, *secrets, also=[tmp_path / "later"])
        assert not left, "\n".join(left)
        anonymous = rival.get(f"/api/tournament/{own}")["createdBy"]
        assert anonymous.startswith("anonymous-")
        for _ in ("at once", "after a restart"):
            after = [rival.http.get(page).text for page in pages]
            assert after == [re.sub(name, anonymous, page, flags=re.I) for page in before]
            assert anonymous in admin.http.get(f"/api/tournament/{swiss}").text
            own_server.restart()
        assert (
            rival.get(f"{arena}/chat")["lines"][0]["text"] == f"Hello {anonymous}, or {anonymous}"
        )
        assert [each["id"] for each in rival.get(f"/api/team/{team}")["leaders"]] == [
            rival.name.lower()
        ]
        assert leaver.http.get("/api/account").status_code == 401
        again = {"username": name, "password": "a long password"}
        assert club.visitor().http.post("/api/account/signup", json=again).status_code == 400
        # The roster makes up another name for a namesake of someone who has gone.
        for _ in range(2):
            admin.http.post("/api/roster/import", content="name\nAnne Roy\n").raise_for_status()
            [back] = admin.get("/api/roster")
            admin.post(f"/api/user/{back['username']}/delete", confirm=back["username"])
        last = admin.http.post("/api/account/delete", json={"confirm": admin.name})
        assert last.json()["code"] == "lastAdmin"


def test_a_deletion_interrupts_no_game_and_is_finished_after_a_crash(own_server):
    with Club(own_server) as club:
        game, (first, second) = club.game(), club.members(2)
        api, admin = f"/api/tournament/{game.tournament}", club.admin()
        for each in (first, second):
            each.post(f"{api}/join")
            each.post(f"{api}/chat", text="my secret diary")
        game.play("e2e4 e7e5")
        game.white.send("watch", tournament=game.tournament)
        assert admin.post(f"/api/user/{first.name}/delete", confirm=first.name)["isDone"]
        game.white.expect("standings", lambda frame: "anonymous-" in str(frame))
        assert not second.post("/api/account/delete", confirm=second.name)["isDone"]
        assert second.real_name not in admin.http.get(api).text
        assert admin.get(f"{api}/chat")["lines"] == []
        game.play("g1f3")
        own_server.kill()
        own_server.start()
        words = (first.name, first.real_name, second.name, second.real_name)
        wait_until(lambda: not traces(own_server, *words), "the deletion")
        assert admin.get(api)["nbPlaying"] == 1


def test_a_deletion_leaves_no_row_in_postgresql_and_stops_their_series(postgres, redis_url):
    url = postgres.new_database()
    with Server("--redis-url", redis_url, "--database-url", url) as server, Club(server) as club:
        admin, game = club.admin(), club.game()
        leaver, rival, api = (
            game.white_person,
            game.black_person,
            f"/api/tournament/{game.tournament}",
        )
        leaver.real_name = "Zoé Quarrington"
        club.import_roster([leaver])
        club.team(leaver, rival)
        leaver.post("/api/account/bots", username="LeaversBot")
        weekly = {"clockTime": 3, "minutes": 45, "repeat": "FREQ=WEEKLY", "firstStart": in_days(2)}
        series = leaver.post("/api/series", name="Ours", **weekly)["id"]
        rival.post(f"/api/user/{leaver.name}/report", text="Zoé Quarrington cheats")
        win(game, leaver)
        admin.post(f"{api}/terminate")
        admin.post(f"{api}/player/{leaver.name}/disqualify", reason="Zoé Quarrington had help")
        wait_until(lambda: not is_live_in(redis_url, game.tournament), "the archive")
        before = rival.get(f"/api/user/{rival.name}")
        assert leaver.get("/api/account/export")["games"]

        assert leaver.post("/api/account/delete", confirm=leaver.name)["isDone"]
        assert rival.get(f"/api/user/{rival.name}") == before
        assert rival.get(f"/api/series/{series}")["dates"] == []
        held = asyncio.run(everything_in(url)) + rival.http.get(f"{api}/games").text.lower()
        assert rival.name.lower() in held
        assert not re.findall(f".{{,80}}(?:{leaver.name.lower()}|quarrington|leaversbot)", held)


async def everything_in(url):
    def read(connection):
        rows = [
            row for table in metadata.sorted_tables for row in connection.execute(table.select())
        ]
        return [zlib.decompress(row.log) if "log" in row._fields else row for row in rows]

    database = Database(url, timeout_s=30)
    await database.open()
    try:
        return str(await database.read(read)).lower()
    finally:
        await database.close()
