"""The one way that routes read input: `form: Annotated[Form, params(Form)]`.

Lichess's clients put the same fields in the query, a form or JSON, and often name no content
type, so all three are merged (the body wins) and checked against one pydantic model.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, Request
from pydantic import BaseModel, ValidationError
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from app.platform.errors import TooLarge
from app.platform.limits import MAX_BODY_BYTES, MAX_DEPTH, MAX_FIELDS
from app.transport.invalid import invalid_field
from arena.errors import bad

MAX_NUMBER = 2**53

_SURROGATE = re.compile(r"[\ud800-\udfff]")

Pairs = Iterable[tuple[str, Any]]


def params(model: type[BaseModel]) -> Any:
    """A dependency that fills `model`, whose aliases are the names on the wire.

    A null is an unset field, and so is an empty value for anything but text and lists. A list
    may come as JSON, as a repeated key or with commas. `{"a": {"b": 1}}` is the field `a.b`.
    """
    return Depends(ParamsReader(model))


async def raw_text(request: Request) -> str:
    """A bare body, such as a token or a list of ids."""
    text = _decode(await read_body(request))
    _check("body", text)
    return text


RawText = Annotated[str, Depends(raw_text)]


class ParamsReader:
    def __init__(self, model: type[BaseModel]) -> None:
        self.model = model
        self.schema = _json_schema(model)
        self._types = {name: _types(field) for name, field in self.schema["properties"].items()}

    async def __call__(self, request: Request) -> BaseModel:
        values = self._gather(_form_pairs(request.scope["query_string"]))
        values |= self._gather(await _body_pairs(request))
        try:
            form = request.state.form = self.model.model_validate(values)
        except ValidationError as invalid:
            raise invalid_field(invalid.errors()[0]) from None
        return form

    def _gather(self, pairs: Pairs) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, value in self._flatten(pairs):
            types = self._types.get(name, {"string"})
            if value is None or (value == "" and types.isdisjoint({"string", "array"})):
                continue
            if "array" in types and "string" not in types and isinstance(value, str):
                earlier = values.get(name)
                items = _items(name, value, self.schema["properties"][name])
                value = earlier + items if isinstance(earlier, list) else items
            elif types and types <= {"integer", "number"}:
                _check_numeral(name, value)
            values[name] = value
        return values

    def _flatten(self, pairs: Pairs, prefix: str = "") -> Iterator[tuple[str, Any]]:
        for key, value in pairs:
            if not prefix:
                _check("field name", key)
                _check(key, value)
            if isinstance(value, dict) and prefix + key not in self._types:
                yield from self._flatten(value.items(), f"{prefix}{key}.")
            else:
                yield prefix + key, value


def _items(name: str, text: str, field: dict[str, Any]) -> list[str]:
    """A gap among names means nothing, but among numbers it would move each to another place."""
    parts = [part.strip() for part in text.rstrip(", ").split(",")]
    kinds = (_types(option.get("items", {})) for option in field.get("anyOf", [field]))
    if any(parts) and not all(parts) and any(kind & {"integer", "number"} for kind in kinds):
        raise bad(name, "has a gap where a number should be", code="badField.gap")
    return [part for part in parts if part]


async def read_body(request: Request, max_bytes: int = MAX_BODY_BYTES) -> bytes:
    if not hasattr(request.state, "body"):
        body, declared = bytearray(), request.headers.get("content-length", "")
        _check_size(int(declared) if declared.isdecimal() else 0, max_bytes)
        try:
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body), max_bytes)
        except ClientDisconnect:
            raise bad("body", "was cut short", code="badField.cutShort") from None
        request.state.body = bytes(body)
    kept: bytes = request.state.body
    return kept


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise TooLarge(
            "{field}: is larger than {most} bytes", code="tooLarge", field="body", most=max_bytes
        )


async def _body_pairs(request: Request) -> Pairs:
    body = await read_body(request)
    content_type = request.headers.get("content-type", "").lower()
    if not body.strip():
        return []
    if content_type.startswith("multipart/form-data"):
        return await _multipart_pairs(request, body)
    if "json" in content_type or body.lstrip().startswith((b"{", b"[")):
        return _json_pairs(_decode(body))
    return _form_pairs(body)


def _json_pairs(text: str) -> Pairs:
    try:
        # A long numeral becomes a float, to be refused by name instead of failing the parser.
        found = json.loads(text, parse_int=lambda n: int(n) if len(n) < 20 else float(n))
    except RecursionError:
        raise bad(
            "body", "is nested more than {most} deep", code="badField.nested", most=MAX_DEPTH
        ) from None
    except ValueError as error:
        raise bad(
            "body", "is not valid JSON ({detail})", code="badField.json", detail=error
        ) from None
    if not isinstance(found, dict | None):
        raise bad("body", "should be a JSON object", code="badField.notObject")
    if len(found or ()) > MAX_FIELDS:
        raise bad(
            "request", "has more than {most} fields", code="badField.fieldCount", most=MAX_FIELDS
        )
    return (found or {}).items()


def _form_pairs(encoded: bytes) -> Pairs:
    if encoded.count(b"&") >= MAX_FIELDS:
        raise bad(
            "request", "has more than {most} fields", code="badField.fieldCount", most=MAX_FIELDS
        )
    # Bytes that are not UTF-8 become surrogates, which are then refused with their field's name.
    text = encoded.decode(errors="surrogateescape")
    return parse_qsl(text, keep_blank_values=True, errors="surrogateescape")


async def _multipart_pairs(request: Request, body: bytes) -> Pairs:
    async def stream() -> Any:
        yield body

    try:
        parser = MultiPartParser(request.headers, stream(), max_files=0, max_fields=MAX_FIELDS)
        return (await parser.parse()).multi_items()
    except (MultiPartException, ValueError) as error:
        raise bad(
            "body", "is not a readable form ({detail})", code="badField.form", detail=error
        ) from None


def _decode(body: bytes) -> str:
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise bad("body", "is not UTF-8 text", code="badField.utf8") from None


def _check(name: str, value: object, depth: int = 1) -> None:
    """Refuse what some store or encoder further on could not hold."""
    if isinstance(value, str):
        if "\0" in value:
            raise bad(name, "contains a NUL character", code="badField.nul")
        if _SURROGATE.search(value):
            raise bad(name, "is not valid Unicode text", code="badField.unicode")
    elif isinstance(value, int | float):
        if value != value:
            raise bad(name, "is not a number", code="badField.nan")
        if abs(value) > MAX_NUMBER:
            raise bad(name, "is too large a number", code="badField.hugeNumber")
    elif isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise bad(
                name, "is nested more than {most} deep", code="badField.nested", most=MAX_DEPTH
            )
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(name, item, depth + 1)


def _check_numeral(name: str, value: object) -> None:
    if isinstance(value, bool):
        raise bad(name, "should be a number", code="badField.number")
    if isinstance(value, str):
        with suppress(ValueError):
            _check(name, float(value))


def _json_schema(model: type[BaseModel]) -> dict[str, Any]:
    """The model's schema with its definitions written in place."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        shared = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inline(value) for key, value in (shared | node).items() if key != "$ref"}

    return dict(inline(schema))


def _types(field: dict[str, Any]) -> set[str]:
    """A field's JSON types. A choice among words is not free text, so it counts as none."""
    options = field.get("anyOf", [field])
    return {o["type"] for o in options if "type" in o and not o.keys() & {"enum", "const"}} - {
        "null"
    }
