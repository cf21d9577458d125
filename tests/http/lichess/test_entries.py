from tests.support.servers import flambeau


def entered(person, tournament):
    return [
        row["name"] for row in person.get(f"/api/tournament/{tournament}")["standing"]["players"]
    ]


def code(person, tournament, name, **fields):
    return person.http.post(f"/api/tournament/{tournament}/player/{name}", json=fields).json()[
        "code"
    ]


def own_bot(owner):
    return owner.post("/api/account/bots", username=f"{owner.name}-bot")["username"]


def test_an_owner_enters_their_bot_on_the_tournaments_conditions(club):
    organiser, owner = club.person(), club.person()
    tournament, bot = organiser.create(password="sesame"), own_bot(owner)
    assert code(owner, tournament, bot) == "wrongPassword"
    assert code(owner, tournament, club.bot().name, password="sesame") == "notOrganiser"
    owner.post(f"/api/tournament/{tournament}/player/{bot.lower()}", password="sesame")
    assert entered(organiser, tournament) == [bot]


def test_an_organiser_enters_no_bot_that_the_tournament_excludes(club):
    organiser = club.arbiter()
    closed = organiser.create(**{"conditions.bots": False})
    assert code(organiser, closed, club.bot().name) == "noBots"


def test_only_its_owner_takes_a_bot_from_another_tournament(club):
    owner, stranger = club.person(), club.arbiter()
    bot, theirs = own_bot(owner), stranger.create()
    owner.post(f"/api/tournament/{owner.create()}/player/{bot}")
    assert code(stranger, theirs, bot) == "engaged"
    owner.post(f"/api/tournament/{theirs}/player/{bot}")
    assert entered(stranger, theirs) == [bot]


def test_a_bot_with_no_owner_is_moved_only_by_its_organiser_or_itself(club):
    organiser, stranger, bot = club.arbiter(), club.arbiter(), club.bot()
    theirs = stranger.create()
    for _ in range(2):
        organiser.post(f"/api/tournament/{organiser.create()}/player/{bot.name}")
    assert code(stranger, theirs, bot.name) == "engaged"
    crowd = stranger.http.post(f"/api/tournament/{theirs}/players", json={"usernames": bot.name})
    assert crowd.json()["code"] == "engaged"
    bot.post(f"/api/tournament/{theirs}/player/{bot.name}")
    assert entered(stranger, theirs) == [bot.name]


def test_the_enter_command_enters_bots_and_says_why_it_cannot(club, server):
    organiser, bots = club.arbiter(), sorted(club.bot().name for _ in range(2))
    tournament = organiser.create()
    link = f"{server.url}/tournament/{tournament}"
    done = flambeau(
        "enter", *bots, "nobody-at-all", "--token", organiser.token, "--tournament", link
    )
    assert sorted(entered(organiser, tournament)) == bots
    assert done.returncode == 1
    assert "no user named 'nobody-at-all'" in done.stderr


def test_a_stranger_only_invites_a_bot_and_its_owner_answers(club, server):
    organiser, owner = club.person(), club.person()
    tournament, bot = organiser.create(password="sesame"), own_bot(owner)
    link = f"{server.url}/tournament/{tournament}"
    done = flambeau("enter", bot, "--token", organiser.token, "--tournament", link)
    assert f"{bot} is invited" in done.stdout and not entered(organiser, tournament)
    [invitation] = owner.get("/api/account/invitations")["invitations"]
    assert (invitation["name"], invitation["tournament"]["id"]) == (bot, tournament)
    owner.post(f"/api/tournament/{tournament}/player/{bot}")
    assert entered(organiser, tournament) == [bot]
