"""Shows in OpenAPI the input that `params` and `raw_text` read, which FastAPI cannot see."""

from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute, iter_route_contexts

from app.api.params import ParamsReader, raw_text


def document_params(app: FastAPI) -> None:
    """Call once on the application; the document is still built only when first asked for."""
    build = app.openapi

    def openapi() -> dict[str, Any]:
        document = build()
        for route in iter_route_contexts(app.routes):
            if isinstance(route.original_route, APIRoute) and route.include_in_schema:
                for method in route.methods or ():
                    operation = document["paths"][route.path_format][method.lower()]
                    _describe(operation, method, list(_calls(route.dependant)))
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _calls(dependant: Dependant) -> Iterator[object]:
    for dependency in dependant.dependencies:
        yield dependency.call
        yield from _calls(dependency)


def _describe(operation: dict[str, Any], method: str, calls: list[object]) -> None:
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
