"""The API reference as Markdown, from the OpenAPI document."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]

_HEAD = """\
# API reference

Every route, frame, type and refusal. [The API guide](api.md) and [the socket guide](protocol.md)
explain how to use them. A running server has the same facts at `/docs` and `/openapi.json`.
A field marked `?` may be left out. This page is made by `python -m tools.contract`.

[Routes](#routes) · [Frames you send](#clientframe) · [Frames you receive](#serverframe) ·
[Types](#types) · [Refusals](#refusals)
"""
_LIMITS = {
    "minimum": "from {}",
    "exclusiveMinimum": "over {}",
    "maximum": "up to {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
}
_MEDIA = {"application/json": "{}", "application/x-ndjson": "a line of JSON for each {}"}


def reference(api: Schema, refusals: dict[str, str]) -> str:
    parts = [_HEAD, "## Routes\n", *_routes(api["paths"]), "## Types\n"]
    for name, schema in api["components"]["schemas"].items():
        body = _fields(schema) if "properties" in schema else _type(schema) + "\n"
        parts += [f"### {name}\n", _paragraph(schema), body]
    parts.append(
        "## Refusals\n\nA [Refusal](#refusal) gives `code`, and the `case` after the dot.\n"
    )
    parts.append("".join(f"- `{code}`: {sentence}\n" for code, sentence in refusals.items()))
    return "\n".join(filter(None, parts))


def _routes(paths: Schema) -> Iterator[str]:
    by_tag: dict[str, list[tuple[str, str, Schema]]] = defaultdict(list)
    for path, operations in paths.items():
        for method, operation in operations.items():
            by_tag[operation["tags"][0]].append((path, method.upper(), operation))
    for tag, routes in sorted(by_tag.items()):
        yield f"### {tag}\n"
        first_with: dict[str, str] = {}
        for path, method, operation in sorted(routes, key=lambda route: route[:2]):
            fields, title = _fields(_input(operation)), f"`{method} {path}`"
            if fields.count("\n") > 5 and first_with.setdefault(fields, title) != title:
                fields = f"It takes the fields of {first_with[fields]}.\n"
            yield from (f"#### {title}\n", _paragraph(operation), fields, _answer(operation))


def _input(operation: Schema) -> Schema:
    query = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
    content = operation.get("requestBody", {}).get("content", {})
    body = content.get("application/json", {}).get("schema", {})
    fields = {each["name"]: each["schema"] for each in query} | body.get("properties", {})
    return {
        "properties": dict(sorted(fields.items())),
        "required": [each["name"] for each in query if each["required"]] + body.get("required", []),
    }


def _answer(operation: Schema) -> str:
    kinds = [
        _MEDIA.get(media, f"`{media}`").format(_type(body.get("itemSchema") or body["schema"]))
        for media, body in operation["responses"]["200"].get("content", {}).items()
    ]
    return f"Answers {', or '.join(kinds)}.\n" if kinds else ""


def _paragraph(described: Schema) -> str:
    return described["description"].strip() + "\n" if described.get("description") else ""


def _fields(schema: Schema) -> str:
    lines = []
    for name, field in schema["properties"].items():
        mark = "" if name in schema.get("required", ()) else "?"
        facts = [_type(field), *_limits(field)]
        if field.get("default") not in (None, "", []):
            facts.append(f"by default `{json.dumps(field['default'])}`")
        said = next((s["description"] for s in _options(field) if "description" in s), "")
        words = f": {' '.join(said.split())}" if said else ""
        lines.append(f"- `{name}`{mark} ({', '.join(facts)}){words}\n")
    return "".join(lines)


def _options(field: Schema) -> list[Schema]:
    return [field, *field.get("anyOf", ())]


def _limits(field: Schema) -> Iterator[str]:
    for option in _options(field):
        yield from (
            words.format(f"{option[key]:,.15g}") for key, words in _LIMITS.items() if key in option
        )


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if options := schema.get("anyOf"):
        return " or ".join(_type(option) for option in options if option != {"type": "null"})
    if words := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return " or ".join(f"`{word}`" for word in words)
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"map to {_type(values)}"
    return str(schema.get("type", "anything"))
