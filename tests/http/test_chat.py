def test_watchers_hear_a_line_and_late_comers_read_it(club):
    organiser, talker, watcher = club.person(), club.person(), club.visitor().socket()
    tournament = organiser.create()
    watcher.send("watch", tournament=tournament)
    watcher.expect("standings")

    talker.post(f"/api/tournament/{tournament}/chat", text=" <b>bonne\nchance</b> ")

    assert watcher.expect("chat", name=talker.name)["text"] == "<b>bonne chance</b>"
    (line,) = club.visitor().get(f"/api/tournament/{tournament}/chat")["lines"]
    assert line["text"] == "<b>bonne chance</b>"


def test_a_muted_player_is_hidden_and_refused_until_unmuted(club):
    organiser, talker = club.person(), club.person()
    path = f"/api/tournament/{organiser.create()}"
    talker.post(f"{path}/chat", text="spam")
    assert talker.http.post(f"{path}/player/{organiser.name}/mute").status_code == 403

    organiser.post(f"{path}/player/{talker.name.lower()}/mute")

    assert organiser.get(f"{path}/chat") == {"lines": [], "muted": [talker.name]}
    assert talker.http.post(f"{path}/chat", data={"text": "more"}).json()["code"] == "muted"
    organiser.post(f"{path}/player/{talker.name}/mute", muted=False)
    talker.post(f"{path}/chat", text="sorry")
    assert [line["text"] for line in talker.get(f"{path}/chat")["lines"]] == ["spam", "sorry"]


def test_a_chat_that_is_switched_off_shows_and_takes_nothing(club):
    organiser = club.person()
    path = f"/api/tournament/{organiser.create()}"
    organiser.post(f"{path}/chat", text="hello")

    organiser.post(path, hasChat=False)

    assert organiser.get(f"{path}/chat")["lines"] == []
    assert organiser.http.post(f"{path}/chat", data={"text": "hi"}).json()["code"] == "noChat"


def test_a_flood_of_lines_is_stopped(club):
    talker = club.person()
    path = f"/api/tournament/{talker.create()}/chat"
    statuses = [talker.http.post(path, data={"text": "hi"}).status_code for _ in range(31)]
    assert statuses == [200] * 30 + [429]


def test_a_line_that_is_sent_again_appears_once_but_can_be_said_again(club):
    talker, watcher = club.person(), club.visitor().socket()
    tournament = talker.create()
    path = f"/api/tournament/{tournament}/chat"
    watcher.send("watch", tournament=tournament)
    watcher.expect("standings")

    for _ in range(2):
        sent = talker.http.post(path, data={"text": "gg"}, headers={"Idempotency-Key": "one"})
        assert sent.status_code == 200
    for words in ("hi", "hi", "bye"):
        talker.post(path, text=words)

    said = ["gg", "hi", "hi", "bye"]
    assert [line["text"] for line in talker.get(path)["lines"]] == said
    assert [watcher.expect("chat")["text"] for _ in said] == said


def test_a_line_that_is_sent_again_appears_once_in_a_game(club):
    game = club.game()
    talker, path = game.white_person, f"/api/board/game/{game.id}/chat"

    for _ in range(2):
        sent = talker.http.post(path, data={"text": "gl"}, headers={"Idempotency-Key": "one"})
        assert sent.status_code == 200
    talker.post(path, text="hf")

    assert talker.get(path) == [{"user": talker.name, "text": words} for words in ("gl", "hf")]
    assert [game.black.expect("chatLine")["text"] for _ in range(2)] == ["gl", "hf"]
