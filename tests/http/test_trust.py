"""What an account that any visitor can make cannot do to others, or learn of them."""

import secrets

import pytest

from tests.support.servers import is_live, wait_until

HALL = {"system": "swiss", "nbRounds": 1, "overTheBoard": True, "waitMinutes": 30}
DOCUMENTS = (
    *("", "/results", "/results.csv", "/results.trf", "/rounds", "/crosstable", "/prizes"),
    *("/playoff", "/games", "/search"),
)


def code(person, path, **fields):
    return person.http.post(path, json=fields).json().get("code")


def rating(person):
    return person.get(f"/api/user/{person.name}")["perfs"]["blitz"]["rating"]


def archived(club, organiser, tournament):
    organiser.post(f"/api/tournament/{tournament}/terminate")
    wait_until(lambda: not is_live(club.server, tournament), "the archive")


def test_a_stranger_only_invites_and_learns_nothing_until_the_answer(club):
    organiser, (member,) = club.person(), club.members(1, rating=1873)
    path = f"/api/tournament/{organiser.create(**HALL, entryFee=2, password='x')}"
    assert organiser.post(f"{path}/players", usernames=member.name)["invited"] == [member.name]
    assert organiser.post(f"{path}/player/{member.name}")["invited"] == [member.name]
    assert code(organiser, f"{path}/players", roster=True) == "notMember"
    told = "".join(organiser.http.get(path + part).text for part in DOCUMENTS)
    assert member.real_name not in told and "1873," not in told and "unpaid" not in told

    assert member.get(path)["invited"]
    member.post(f"{path}/join")
    [row] = organiser.get(path)["standing"]["players"]
    assert row["unpaid"] and "displayName" not in row
    assert not member.get("/api/account/invitations")["invitations"]


def test_an_invitation_starts_no_game_and_one_that_is_declined_is_not_made_again(club):
    organiser, guest = club.person(), club.person()
    tournament = organiser.create(system="roundRobin", rated=False, firstMoveSeconds=3600)
    path = f"/api/tournament/{tournament}"
    organiser.post(f"{path}/players", usernames=[organiser.name, guest.name])
    organiser.post(f"{path}/start")
    assert wait_until(lambda: organiser.get(path).get("stalled"), "the stall")
    assert not guest.get("/api/account/playing")["nowPlaying"]
    guest.post(f"{path}/withdraw")
    assert organiser.post(f"{path}/player/{guest.name}")["invited"] == []
    assert not guest.get("/api/account/invitations")["invitations"]


def test_an_organiser_undoes_their_own_withdrawal_of_a_player_and_not_the_players(club):
    organiser, player = club.person(), club.person()
    path = f"/api/tournament/{organiser.create()}"
    player.post(f"{path}/join")
    organiser.post(f"{path}/player/{player.name}/withdraw")
    organiser.post(f"{path}/player/{player.name}")
    assert not player.get(path)["me"]["withdraw"]
    player.post(f"{path}/withdraw")
    organiser.post(f"{path}/player/{player.name}/withdraw")
    assert code(organiser, f"{path}/player/{player.name}") == "ownEntry"


def test_an_admin_trusts_an_arbiter_and_takes_it_back(club):
    organiser, admin, first, second = club.person(), club.admin(), club.person(), club.person()
    path = f"/api/tournament/{organiser.create(waitMinutes=5)}"
    admin.post(f"/api/user/{organiser.name}/arbiter")
    assert organiser.post(f"{path}/player/{first.name}")["invited"] == []
    admin.post(f"/api/user/{organiser.name}/arbiter", trusted=False)
    assert organiser.post(f"{path}/player/{second.name}")["invited"] == [second.name]


def test_an_unrated_tournament_with_entrants_is_not_made_rated_by_a_stranger(club):
    organiser = club.person()
    path = f"/api/tournament/{organiser.create(waitMinutes=5, rated=False)}"
    club.person().post(f"{path}/join")
    assert code(organiser, path, rated=True) == "enteredUnrated"


def test_real_names_are_for_members_until_published_and_leave_with_the_roster(club):
    admin, visitor, (winner, loser, reader) = club.admin(), club.visitor(), club.members(3)
    tournament = admin.create(**HALL, trophy=secrets.token_hex(4), prizes=[5])
    path = f"/api/tournament/{tournament}"
    admin.post(f"{path}/players", usernames=[winner.name, loser.name])
    admin.post(f"{path}/pairings", pairs=[f"{winner.name} {loser.name}"])
    admin.post(f"{path}/start")
    wait_until(lambda: admin.get(f"{path}/rounds")["rounds"], "round 1")
    admin.post(f"{path}/result", slot="1.1", result="1-0")
    wait_until(lambda: not is_live(club.server, tournament), "the archive")
    lists = ("/api/tournament", "/api/trophies", f"/api/user/{admin.name}/tournament/created")
    pages = [*(path + part for part in DOCUMENTS), *lists]

    def naming(person, name=winner.real_name):
        found = {page for page in pages if name in person.http.get(page).text}
        socket = person.socket()
        socket.send("watch", tournament=tournament)
        frames = [socket.expect("tournament"), socket.expect("standings")]
        return found | {frame["type"] for frame in frames if name in str(frame)}

    everywhere = {*pages, "tournament", "standings"} - {f"{path}/playoff"}
    assert naming(visitor) == naming(club.person()) == naming(club.arbiter()) == set()
    assert naming(reader) == naming(admin) == everywhere
    admin.post(path, publishNames=True)
    assert naming(visitor) == everywhere
    admin.post(f"/api/roster/member/{winner.name}", name="Corrected Name")
    assert naming(visitor, "Corrected Name") == everywhere
    admin.http.delete(f"/api/roster/member/{winner.name}")
    assert naming(visitor, "Corrected Name") == naming(visitor) == set()


def test_only_an_admin_publishes_names_or_hides(club):
    organiser = club.arbiter()
    for field in ("publishNames", "hidden"):
        assert code(organiser, "/api/tournament", clockTime=1, minutes=5, **{field: True})
        assert (
            code(organiser, f"/api/tournament/{organiser.create()}", **{field: True}) == "adminOnly"
        )


def test_a_fee_is_known_to_the_organiser_and_the_player(club):
    organiser, owing, *paid = club.arbiter(), *(club.person() for _ in range(3))
    path = f"/api/tournament/{organiser.create(**HALL, entryFee=2)}"
    organiser.post(f"{path}/players", usernames=[p.name for p in (owing, *paid)])
    for person in paid:
        organiser.post(f"{path}/player/{person.name}/fee")
    organiser.post(f"{path}/start")
    wait_until(lambda: organiser.get(f"{path}/rounds")["rounds"], "round 1")

    def telling(person):
        parts = (*DOCUMENTS, f"/player/{owing.name}")
        return {part for part in parts if "unpaid" in person.http.get(path + part).text}

    assert telling(club.visitor()) == telling(paid[0]) == set()
    assert owing.get(path)["me"]["unpaid"]
    assert telling(organiser) >= {"", "/rounds", "/crosstable"}


@pytest.mark.parametrize("is_trusted", [False, True])
@pytest.mark.parametrize("power", ["result", "remove", "add-time"])
def test_only_a_trusted_arbiters_word_moves_a_rating(club, power, is_trusted):
    game = club.game(organiser=club.arbiter() if is_trusted else club.person())
    arbiter, path = game.organiser, f"/api/tournament/{game.tournament}"
    game.play("e2e4 e7e5")
    if power == "result":
        arbiter.post(f"{path}/result", game=game.id, result="1-0", reason="x")
    elif power == "remove":
        arbiter.post(f"{path}/player/{game.black_person.name}/remove")
    else:
        arbiter.post(f"{path}/add-time", game=game.id, color="white", seconds=900, reason="x")
        game.black.send("resign", game=game.id)
    end = game.white.expect("gameEnd")
    assert (end["winner"], end["rated"]) == ("white", is_trusted)
    archived(club, arbiter, game.tournament)
    assert arbiter.get(path)["winner"]["name"] == game.white_person.name
    assert (rating(game.white_person) > 1500) == (rating(game.black_person) < 1500) == is_trusted


def test_an_organiser_does_not_rule_on_their_own_game(club):
    organiser, rival = club.person(), club.person()
    path = f"/api/tournament/{(tournament := organiser.create())}"
    sockets = [organiser.socket(), rival.socket()]
    for socket in sockets:
        socket.send("join", tournament=tournament)
    own = {"game": sockets[0].expect("gameStart")["game"], "reason": "x"}
    assert code(organiser, f"{path}/result", **own, result="1-0") == "ownGame"
    assert code(organiser, f"{path}/add-time", **own, color="white", seconds=9) == "ownGame"
    assert code(organiser, f"{path}/player/{rival.name}/remove") == "ownGame"
    sockets[0].send("resign", game=own["game"])
    sockets[0].expect("score")
    assert code(organiser, f"{path}/result", **own, result="1/2-1/2") == "ownGame"


@pytest.mark.parametrize(("chat_for", "allowed"), [(10, 1), (20, 2), (None, 2), (30, 3)], ids=str)
def test_a_teams_chat_is_for_whom_the_organiser_says(club, chat_for, allowed):
    organiser, *people = (club.person() for _ in range(4))
    team = club.team(organiser, *people[:2])
    organiser.post(f"/api/team/{team}/leader/{people[0].name}")
    fields = {"clock.limit": 60, "nbRounds": 3, "chatFor": chat_for}
    chat = f"/api/tournament/{organiser.post(f'/api/swiss/new/{team}', **fields)['id']}/chat"
    codes = [code(person, chat, text="hello") for person in people]
    assert codes == [None] * allowed + ["chatClosed"] * (3 - allowed)


@pytest.mark.parametrize("is_battle", [False, True])
@pytest.mark.parametrize("is_kicked", [False, True])
def test_one_who_leaves_a_team_before_the_start_leaves_its_event(club, is_battle, is_kicked):
    leader, member = club.person(), club.person()
    team = club.team(leader, member)
    field = "teamBattleByTeam" if is_battle else "conditions.teamMember.teamId"
    path = f"/api/tournament/{leader.create(waitMinutes=30, private=True, **{field: team})}"
    bot = member.post("/api/account/bots", username=f"{member.name}-bot")["username"]
    member.post(f"{path}/join", team=team)
    member.post(f"{path}/player/{bot}", team=team)
    socket = member.socket()
    socket.send("watch", tournament=path[-8:])
    assert socket.expect("standings")["nbPlayers"] == 2

    if is_kicked:
        leader.post(f"/api/team/{team}/kick/{member.name}")
    else:
        member.post(f"/team/{team}/quit")

    assert leader.get(path)["nbPlayers"] == 0
    assert member.http.get(path).status_code == 404
    assert socket.expect("error")["code"] == "noSuchTournament"


def test_an_admin_renames_and_hides_a_finished_event(club):
    game, admin, visitor = club.game(trophy=secrets.token_hex(4)), club.admin(), club.visitor()
    path = f"/api/tournament/{game.tournament}"
    game.white.send("resign", game=game.id)
    game.white.expect("score")
    archived(club, game.organiser, game.tournament)
    assert code(game.organiser, path, name="Mine") == "tournamentOver"
    assert code(admin, path, clockTime=9) == "tournamentOver"
    assert admin.post(path, name="Decent")["fullName"] == "Decent"

    def places():
        lists = ("/api/tournament", "/api/trophies", f"/api/games/user/{game.white_person.name}")
        return [game.tournament in visitor.http.get(page).text for page in (path, *lists)]

    for hidden in (True, False):
        admin.post(path, hidden=hidden)
        assert places() == [not hidden] * 4
        wait_until(lambda: not is_live(club.server, game.tournament), "the archive")
        assert places() == [not hidden] * 4


@pytest.mark.parametrize(
    ("made", "edit", "refusal"),
    [
        ({"clockTime": 10}, {"clockTime": 0.25}, "enteredAtSpeed"),
        ({"system": "knockout"}, {"ladder": "2x3+0,2x0.25+0"}, "enteredAtSpeed"),
        (HALL, {"overTheBoard": False}, "enteredInHall"),
        ({"clockTime": 3}, {"clockTime": 30}, None),
        ({"rated": False}, {"clockTime": 1}, None),
    ],
)
def test_a_stranger_cannot_change_what_those_who_entered_agreed_to(club, made, edit, refusal):
    organiser, player = club.person(), club.person()
    path = f"/api/tournament/{organiser.create(**made | {'waitMinutes': 30})}"
    player.post(f"{path}/join")
    assert code(organiser, path, **edit) == refusal
    assert code(club.admin(), path, **edit) is None


def test_a_stranger_cannot_win_by_removing_who_beat_them(club):
    organiser, others = club.person(), [club.person() for _ in range(3)]
    path = f"/api/tournament/{organiser.create(**HALL)}"
    for person in (organiser, *others):
        person.post(f"{path}/join")
    organiser.post(f"{path}/start")
    [round] = organiser.get(f"{path}/rounds")["rounds"]
    boards = {b["slot"]: {b["white"]["name"], b["black"]["name"]} for b in round["boards"]}
    own, other = sorted(boards, key=lambda slot: organiser.name not in boards[slot])
    organiser.post(f"{path}/result", slot=own, result="1/2-1/2")
    [opponent] = boards[own] - {organiser.name}
    assert code(organiser, f"{path}/player/{opponent}/remove") == "ownGame"
    organiser.post(f"{path}/result", slot=other, result="1-0")
    winner = wait_until(lambda: organiser.get(path).get("winner"), "the finish")["name"]
    assert code(organiser, f"{path}/player/{winner}/remove") == "ownGame"


@pytest.mark.parametrize(
    ("secrecy", "is_seen"), [({"private": True}, True), ({"password": "x"}, False)]
)
def test_joining_an_open_team_is_no_way_around_an_entry_code(club, secrecy, is_seen):
    organiser, stranger = club.person(), club.person()
    team = club.team(organiser, stranger)
    tournament = organiser.create(teamBattleByTeam=team, **secrecy)

    def sees():
        listed = tournament in stranger.http.get(f"/api/team/{team}/tournaments").text
        return listed, stranger.http.get(f"/api/tournament/{tournament}").is_success

    assert sees() == (is_seen, is_seen)
    archived(club, organiser, tournament)
    assert sees() == (is_seen, is_seen)
