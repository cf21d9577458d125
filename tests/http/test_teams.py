"""Teams and battles on a real server, through berserk wherever it has the call."""

import json
import secrets

import berserk
import pytest
from berserk.exceptions import ResponseError

from tests.support.servers import flambeau


@pytest.fixture
def person(club):
    def make(**options):
        made = club.person(**options)
        session = club.enter_context(berserk.TokenSession(made.token))
        made.client = berserk.Client(session, base_url=club.server.url)
        made.teams, made.arenas = made.client.teams, made.client.tournaments
        return made

    return make


def found(leader, **fields):
    return leader.post("/api/team", name=f"Rooks {secrets.token_hex(4)}", **fields)["id"]


def refusal(call, *words, **options):
    with pytest.raises(ResponseError) as raised:
        call(*words, **options)
    return raised.value.cause["code"]


def battle(host, *teams, leaders=None, **fields):
    id = host.arenas.create_arena(3, 0, 10, teamBattleByTeam=teams[0], **fields)["id"]
    host.arenas.update_team_battle(id, ",".join(teams), leaders)
    return id


def test_people_find_join_and_leave_a_team(person):
    ann, bo = person(), person()
    team = found(ann, password="pawn")
    assert refusal(bo.teams.join, team) == "wrongPassword"
    bo.teams.join(team, password="pawn")
    shown = bo.teams.get_team(team)
    assert (shown["nbMembers"], shown["joined"], shown["leader"]["name"]) == (2, True, ann.name)
    assert bo.teams.teams_of_player(bo.name) == [shown]
    assert bo.teams.search(shown["name"])["currentPageResults"] == [shown]
    assert bo.teams.get_popular()["nbResults"] >= 1
    assert [user["username"] for user in bo.teams.get_members(team)] == [bo.name, ann.name]
    assert refusal(bo.teams.kick_member, team, ann.name) == "notTeamLeader"
    bo.teams.leave(team)
    assert bo.teams.teams_of_player(bo.name) == []
    assert refusal(bo.teams.get_team, "no-such-team") == "noSuchTeam"


def test_leaders_answer_requests_and_kick(person):
    ann, bo = person(), person()
    team = found(ann, open=False)
    bo.teams.join(team, message="May I?")
    assert bo.teams.get_team(team)["requested"]
    assert refusal(bo.teams.get_join_requests, team) == "notTeamLeader"
    [asked] = ann.teams.get_join_requests(team)
    assert (asked["request"]["message"], asked["user"]["username"]) == ("May I?", bo.name)
    ann.teams.decline_join_request(team, bo.name)
    assert len(ann.teams.get_join_requests(team, declined=True)) == 1
    ann.teams.accept_join_request(team, bo.name)
    assert bo.teams.get_team(team)["joined"]
    ann.teams.kick_member(team, bo.name)
    bo.teams.leave(team)
    assert refusal(bo.teams.join, team) == "teamBarred"


def test_an_arena_kept_for_a_team_checks_again_on_a_return(person):
    ann, bo = person(), person()
    team = found(ann)
    assert refusal(bo.arenas.create_arena, 3, 0, 10, teamId=team) == "notTeamLeader"
    id = ann.arenas.create_arena(3, 0, 10, teamId=team, wait_minutes=0)["id"]
    assert refusal(bo.arenas.join_arena, id) == "notInTeam"
    bo.teams.join(team)
    bo.arenas.join_arena(id)
    bo.post(f"/api/tournament/{id}/withdraw")
    ann.teams.kick_member(team, bo.name)
    assert refusal(bo.arenas.join_arena, id) == "notInTeam"
    assert [line["id"] for line in bo.arenas.arenas_by_team(team)] == [id]
    assert refusal(ann.arenas.get_team_standings, id) == "notATeamBattle"


def test_a_battle_is_played_to_a_winning_team(club, person, tmp_path):
    ann, bo, cy = person(), person(), person()
    red, blue, other = found(ann), found(bo), found(cy)
    id = battle(ann, red, blue, leaders=2)
    assert refusal(bo.arenas.update_team_battle, id, f"{red},{other}") == "notOrganiser"
    assert refusal(ann.arenas.update_team_battle, id, f"{red},nobody") == "badField"
    assert refusal(cy.arenas.join_arena, id) == "teamMissing"
    assert refusal(cy.arenas.join_arena, id, team=red) == "notInTeam"
    assert refusal(cy.arenas.join_arena, id, team=other) == "teamNotListed"
    bo.teams.join(red)
    bo.arenas.join_arena(id, team=red)
    bo.arenas.join_arena(id, team=blue)
    ann.post(f"/api/tournament/{id}", name="Derby")
    ann.post(f"/api/tournament/{id}/start")
    assert refusal(bo.arenas.join_arena, id, team=red) == "teamLocked"

    watcher, anns, bos = club.visitor().socket(), ann.socket(), bo.socket()
    watcher.send("watch", tournament=id)
    anns.send("join", tournament=id, team=red)
    bos.send("join", tournament=id)
    anns.send("resign", game=anns.expect("gameStart")["game"])
    frame = watcher.expect("tournament", lambda frame: frame["teamStanding"][0]["score"] == 2)
    assert [team["id"] for team in frame["teamStanding"]] == [blue, red]
    assert frame["teamBattle"]["nbLeaders"] == 2

    ann.post(f"/api/tournament/{id}/terminate")
    page = bo.get(f"/api/tournament/{id}")
    assert (page["teamWinner"]["id"], page["me"]["team"]) == (blue, blue)
    teams = bo.arenas.get_team_standings(id)["teams"]
    assert teams[0]["players"][0]["user"]["name"] == bo.name
    assert [row["team"] for row in bo.arenas.stream_results(id)] == [blue, red]
    (pgn := tmp_path / "games.pgn").write_text(bo.http.get(f"/api/tournament/{id}/games").text)
    recounted = map(json.loads, flambeau("score", pgn, "--teams", "--json").stdout.splitlines())
    assert [(t["id"], t["score"], t["performance"]) for t in recounted] == [
        (t["id"], t["score"], t["performance"]) for t in teams
    ]
    assert [line["fullName"] for line in bo.arenas.arenas_by_team(blue)] == ["Derby"]


def test_house_bots_fill_the_smallest_teams_and_a_bot_plays_for_its_owners(person):
    ann, bo = person(), person()
    red, blue = found(ann), found(bo)
    id = battle(ann, red, blue)
    bot = bo.post("/api/account/bots", username=f"bot{secrets.token_hex(4)}")["username"]
    path = f"/api/tournament/{id}/player/{bot}"
    assert bo.http.post(path, json={"team": red}).json()["code"] == "notInTeam"
    bo.post(path, team=blue)
    ann.post(f"/api/tournament/{id}/house-bots", count=3)
    assert [team["nbPlayers"] for team in ann.arenas.get_team_standings(id)["teams"]] == [2, 2]
    ann.post(f"/api/tournament/{id}/terminate")


@pytest.mark.parametrize(("set_as", "typed"), [(" rook ", "rook"), ("rook", " rook\t")])
def test_spaces_around_a_teams_password_do_not_count(club, set_as, typed):
    leader = club.person()
    made, edited = found(leader, password=set_as), found(leader)
    leader.post(f"/api/team/{edited}", password=set_as)
    for team in (made, edited):
        wrong = club.person().http.post(f"/team/{team}/join", json={"password": "ro ok"}).json()
        assert (wrong["code"], wrong["case"]) == ("wrongPassword", "team")
        assert club.person().post(f"/team/{team}/join", password=typed)["joined"]
