"""Finds every refusal in the source, as gettext finds messages."""

import ast
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from app.platform import errors

#: Their refusals can reach a page, so each must have a code.
_SERVED = ("arena", "app/engine", "app/transport", "app/features", "app/lichess")
#: Here, a refusal with no code is for the operator.
_MIXED = ("app/platform", "app/engine/cluster/durability.py", "arena/errors.py")

_LIMITS = {"Places", "RateLimit", "SharedLimit"}
_MAKERS = {"bad", "NewerFormat", "BadRoster", *_LIMITS} | {
    name for name, kind in vars(errors).items() if isinstance(kind, type)
} - {"Unavailable"}


def sentences(root: Path) -> dict[str, str]:
    """By `code.case`. That of a field has only the cause, which follows the field's name."""
    found: dict[str, str] = {}
    faults = []
    for name, call in _calls(root):
        where, code, sentence = f"{name}:{call.lineno}", _code(call), _sentence(call)
        if code is None or sentence is None:
            if not name.startswith(_MIXED):
                faults.append(f"{where}: give it a literal sentence and a literal code")
            continue
        gaps = {gap for _, gap, _, _ in Formatter().parse(sentence) if gap}
        is_limit = getattr(call.func, "id", "") in _LIMITS
        if not is_limit and gaps - {keyword.arg for keyword in call.keywords}:
            faults.append(f"{where}: a gap in the sentence has no value")
        sentence = sentence.removeprefix("{field}: ")
        if found.setdefault(code, sentence) != sentence:
            faults.append(f"{where}: {code} is also {found[code]!r}; add a dot and a case to one")
    if faults:
        raise SystemExit("\n".join(faults))
    return dict(sorted(found.items()))


def _calls(root: Path) -> Iterator[tuple[str, ast.Call]]:
    for folder in (*_SERVED, "app/platform"):
        for path in sorted((root / folder).rglob("*.py")):
            # Only the command line reads PGN.
            for node in ast.walk(ast.parse("" if "pgn" in path.parts else path.read_bytes())):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _MAKERS:
                    yield path.relative_to(root).as_posix(), node


def _code(call: ast.Call) -> str | None:
    return next((_text(each.value) for each in call.keywords if each.arg == "code"), None)


def _sentence(call: ast.Call) -> str | None:
    """After the field's name or the limit, if the call takes one."""
    arguments = call.args[1:] if getattr(call.func, "id", "") == "bad" else call.args
    return next(filter(None, map(_text, arguments)), None)


def _text(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
