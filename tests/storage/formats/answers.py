"""What a server says of stored data, less what depends on when it is asked."""

import json

_FLEETING = {
    *("now", "finishesAt", "secondsToFinish", "secondsToStart", "pairingsCloseAt"),
    *("away", "online", "seenAt", "url", "wtime", "btime", "countdown", "rd"),
}


def answer(client, path):
    accept = "application/x-ndjson, application/json"
    response = client.get(path, headers={"Accept": accept}).raise_for_status()
    return [json.loads(line, object_hook=_lasting) for line in response.text.splitlines()]


def expected_in(fixture):
    return json.loads((fixture / "expected.json").read_text(), object_hook=_lasting)


def _lasting(fields):
    return {name: value for name, value in fields.items() if name not in _FLEETING}


def cut_to(found, known):
    """`found` without the fields that releases have added since `known` was stored."""
    if isinstance(found, dict) and isinstance(known, dict):
        return {name: cut_to(found[name], known[name]) for name in known if name in found}
    if isinstance(found, list) and isinstance(known, list) and len(found) == len(known):
        return list(map(cut_to, found, known))
    return found
