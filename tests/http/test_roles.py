"""Roles on the site and in an event, and the audit log of their use."""

from tests.support.club import Club
from tests.support.servers import flambeau, is_live, wait_until


def status(person, path, **fields):
    return person.http.post(path, json=fields).status_code


def test_admins_appoint_and_dismiss_and_the_last_one_stays(own_server):
    with Club(own_server) as club:
        first, second = club.admin(), club.person()
        own, other = (f"/api/user/{each.name}/role" for each in (first, second))
        leaving = first.http.post(own, json={"role": "admin", "appointed": False})
        assert leaving.json()["code"] == "lastAdmin"
        assert status(first, f"/api/user/{club.bot().name}/role", role="moderator") == 400

        first.post(other, role="moderator")
        assert second.get("/api/account")["moderator"]
        assert status(second, other, role="admin") == status(second, "/api/site") == 403
        first.post(other, role="admin")
        second.post(own, role="admin", appointed=False)
        assert status(first, "/api/site") == first.http.get("/api/audit").status_code == 403
        [staff] = second.get("/api/site/staff")
        assert staff == {"username": second.name, "roles": ["admin", "moderator"]}

        flambeau("user", "link", first.name, "--data-dir", own_server.data_dir)
        lines = second.get("/api/audit")
        assert [(line.get("by"), line["user"], line["details"]) for line in lines] == [
            (None, first.name.lower(), {}),
            (second.name.lower(), first.name.lower(), {"role": "admin", "appointed": "false"}),
            (first.name.lower(), second.name.lower(), {"role": "admin", "appointed": "true"}),
            (first.name.lower(), second.name.lower(), {"role": "moderator", "appointed": "true"}),
        ]


def test_co_organisers_and_a_teams_leaders_run_an_event_on_the_record(club):
    owner, helper, leader, member = (club.person() for _ in range(4))
    team = club.team(owner, leader, member)
    owner.post(f"/api/team/{team}/leader/{leader.name}")
    only = {"conditions.teamMember.teamId": team}
    id = owner.create(waitMinutes=9, password="sesame", **only)
    api = f"/api/tournament/{id}"
    assert status(helper, api, name="Mine") == status(member, api, name="Mine") == 404

    owner.post(f"{api}/organiser/{helper.name}")
    assert helper.post(api, password="hunter2")["coOrganisers"] == [helper.name.lower()]
    assert status(helper, f"{api}/organiser/{member.name}") == 403
    assert status(helper, api, **dict.fromkeys(only, club.team(helper))) == 403
    owner.post(api, name="Not a use of a power")
    leader.post(f"{api}/terminate", reason="Fire drill")
    wait_until(lambda: not is_live(club.server, id), "the archive")
    for person, sees in ((helper, True), (leader, True), (member, False)):
        assert sees == (id in [each["id"] for each in person.get("/api/tournament")["finished"]])
    owner.post(f"{api}/organiser/{helper.name}", appointed=False)
    assert helper.http.get(api).status_code == 404

    lines = club.admin().get("/api/audit", target=id)[::-1]
    assert [(line["power"], line["action"].rpartition("{id}")[2]) for line in lines] == [
        ("organiser", "/organiser/{name}"),
        ("coOrganiser", ""),
        ("teamLeader", "/terminate"),
        ("organiser", "/organiser/{name}"),
    ]
    assert lines[1]["details"] == {"password": "…"} and lines[2]["reason"] == "Fire drill"


def test_a_battle_is_run_by_its_hosts_leaders_and_not_by_their_rivals(club):
    owner, leader, rival = (club.person() for _ in range(3))
    home, away = club.team(owner, leader), club.team(rival)
    owner.post(f"/api/team/{home}/leader/{leader.name}")
    api = f"/api/tournament/{owner.create(waitMinutes=9, teamBattleByTeam=home)}"
    owner.post(api, teams=[away, home])
    assert (status(leader, api, name="Derby"), status(rival, api, name="Ours")) == (200, 403)


def test_a_moderator_hides_and_renames_any_event_but_does_not_run_it(club):
    owner, moderator = club.person(), club.moderator()
    api = f"/api/tournament/{owner.create(waitMinutes=9, password='sesame')}"
    page = moderator.post(api, name="Polite", hidden=True)
    assert (page["fullName"], page["hidden"], page.get("organiser")) == ("Polite", True, None)
    moderator.post(f"{api}/player/{owner.name}/mute")
    for fields in ({"clockTime": 1}, {"publishNames": True}, {"password": ""}):
        assert status(moderator, api, **fields) == 403
    assert status(moderator, f"{api}/start") == status(owner, api, hidden=False) == 403
    lines = moderator.get("/api/audit", user=moderator.name)
    assert [line["power"] for line in lines] == ["moderator", "moderator", "admin"]
