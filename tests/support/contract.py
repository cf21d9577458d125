"""Holds the server's answers and frames to its OpenAPI document."""

import json
import re
from functools import cache

import jsonschema_rs

from app.main.application import create_app
from app.platform.settings import Settings


def strict_validator(document, schema):
    """For a schema of this OpenAPI document. A field that it does not declare is a fault."""
    closed = {
        name: each | {"additionalProperties": False} if "properties" in each else each
        for name, each in document["components"]["schemas"].items()
    }
    return jsonschema_rs.Draft202012Validator(schema | {"components": {"schemas": closed}})


@cache
def _document():
    return create_app(Settings()).openapi()


@cache
def _validator(schema_as_json):
    return strict_validator(_document(), json.loads(schema_as_json))


@cache
def _routes():
    """A path with fewer gaps is tried first, as `/api/team/all` is before `/api/team/{id}`."""
    return [
        (re.compile(re.sub(r"\\{\w+\\}", "[^/]+", re.escape(path))), operations)
        for path, operations in sorted(
            _document()["paths"].items(), key=lambda p: (p[0].count("{"), -len(p[0]))
        )
    ]


def faults_in(method, path, status, media_type, body):
    """How an answer departs from what its route declares."""
    found = (each.get(method.lower()) for pattern, each in _routes() if pattern.fullmatch(path))
    if not (operation := next(filter(None, found), None)) or status not in (200, *range(400, 500)):
        return []
    content = operation["responses"]["200" if status == 200 else "default"].get("content", {})
    if (declared := content.get(media_type.partition(";")[0])) is None:
        return [f"{media_type} is not declared"] if "json" in media_type else []
    if "json" not in media_type:
        return []
    texts = body.splitlines() if "itemSchema" in declared else [body]
    validator = _validator(json.dumps(declared.get("itemSchema") or declared["schema"]))
    return [
        f"{error.instance_path}: {error.message[:300]}"
        for text in filter(None, texts)
        for error in validator.iter_errors(json.loads(text))
    ]


def check_answer(response):
    """A response hook for httpx. It leaves streams and downloads unread."""
    request, media_type = response.request, response.headers.get("content-type", "")
    if "content-length" in response.headers and request.method != "HEAD":
        faults = faults_in(
            request.method, request.url.path, response.status_code, media_type, response.read()
        )
        assert not faults, f"{request.method} {request.url.path} broke the contract: {faults}"


def check_frame(frame):
    validator = _validator('{"$ref": "#/components/schemas/ServerFrame"}')
    assert validator.is_valid(frame), f"This frame is not in the contract: {frame}"
