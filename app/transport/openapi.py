"""The OpenAPI document, from the fields that routes read and the types that they answer."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute, iter_route_contexts

from app.transport.params import ParamsReader, raw_text
from app.transport.refusals import Refusal
from app.transport.routing import JSON, Sends, TypedRoute
from app.transport.streaming import NDJSON
from app.transport.wire import PARTS

Schema = dict[str, Any]

_REF = "#/components/schemas/{name}"


def describe_api(app: FastAPI, named: Mapping[str, Any]) -> None:
    """`named` are types that no route answers, such as frames. Nothing is built until asked for."""
    build = app.openapi

    def openapi() -> Schema:
        if app.openapi_schema:
            return app.openapi_schema
        document = build()
        #: Each type, with the object that its schema is to fill.
        wanted: list[tuple[Any, Schema]] = []
        for route in iter_route_contexts(app.routes):
            if isinstance(original := route.original_route, APIRoute) and route.include_in_schema:
                for method in route.methods or ():
                    operation = document["paths"][route.path_format][method.lower()]
                    _describe_input(operation, method, list(_calls(route.dependant)))
                    if isinstance(original, TypedRoute):
                        operation["responses"] = _responses(original.sends, wanted)
        extras: dict[str, Schema] = {name: {} for name in named}
        wanted += [(kind, extras[name]) for name, kind in named.items()]
        document.setdefault("components", {})["schemas"] = _components(wanted) | extras
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _responses(sends: Sends, wanted: list[tuple[Any, Schema]]) -> Schema:
    def described(kind: Any) -> Schema:
        schema: Schema = {}
        wanted.append((kind, schema))
        return schema

    content: Schema = {media: {"schema": {"type": "string"}} for media in sends.text}
    if sends.json is not None:
        content[JSON] = {"schema": described(sends.json)}
    if sends.lines is not None:
        content[NDJSON] = {"itemSchema": described(sends.lines)}
    refusal = {"description": "A refusal", "content": {JSON: {"schema": described(Refusal)}}}
    return {"200": {"description": "Success", "content": content}, "default": refusal}


def _components(wanted: list[tuple[Any, Schema]]) -> dict[str, Schema]:
    parts = list(dict.fromkeys(part for some in PARTS.values() for part in some))
    kinds = [kind for kind, _ in wanted]
    schemas, components = msgspec.json.schema_components([*kinds, *parts], ref_template=_REF)
    for (_, target), schema in zip(wanted, schemas, strict=False):
        target.update(schema)
    for component in components.values():
        for name, field in component.get("properties", {}).items():
            component["properties"][name] = _never_default(field)
    for whole, some in PARTS.items():
        for kind in _with_subclasses(whole):
            for part in some if kind in components else ():
                _add_optional(components[kind], components[part.__name__])
    return dict(sorted(components.items()))


def _with_subclasses(kind: type) -> set[str]:
    return {kind.__name__}.union(*map(_with_subclasses, kind.__subclasses__()))


def _never_default(field: Schema) -> Schema:
    """A field that would have its default is left out, so a null default is never sent."""
    if "default" in field and field.pop("default") is None and "anyOf" in field:
        options = [option for option in field.pop("anyOf") if option != {"type": "null"}]
        return (options[0] if len(options) == 1 else {"anyOf": options}) | field
    return field


def _add_optional(whole: Schema, part: Schema) -> None:
    for name, field in part["properties"].items():
        known = whole["properties"].setdefault(name, field)
        options = known["anyOf"] if list(known) == ["anyOf"] else [known]
        if _shape(field) not in map(_shape, options):
            whole["properties"][name] = {"anyOf": [*options, field]}


def _shape(field: Schema) -> Schema:
    return {key: value for key, value in field.items() if key != "description"}


def _calls(dependant: Dependant) -> Iterator[object]:
    for dependency in dependant.dependencies:
        yield dependency.call
        yield from _calls(dependency)


def _describe_input(operation: dict[str, Any], method: str, calls: list[object]) -> None:
    schemas = [call.schema for call in calls if isinstance(call, ParamsReader)]
    fields = {name: field for schema in schemas for name, field in schema["properties"].items()}
    required = sorted({name for schema in schemas for name in schema.get("required", ())})
    if raw_text in calls:
        operation["requestBody"] = {"content": {"text/plain": {"schema": {"type": "string"}}}}
    if not fields:
        return
    if method in ("GET", "HEAD", "DELETE") or raw_text in calls:
        others = [each for each in operation.get("parameters", []) if each["name"] not in fields]
        operation["parameters"] = others + [
            {"name": name, "in": "query", "required": name in required, "schema": field}
            for name, field in fields.items()
        ]
    else:
        media = {"schema": {"type": "object", "properties": fields, "required": required}}
        operation["requestBody"] = {
            "required": bool(required),
            "content": {"application/json": media, "application/x-www-form-urlencoded": media},
        }
