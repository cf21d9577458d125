"""Pydantic's objections as refusals, each with a code and values so that it can be translated."""

from collections.abc import Mapping
from typing import Any

from arena.errors import Refused, bad


def invalid_field(error: Mapping[str, Any]) -> Refused:
    field, about = ".".join(map(str, error["loc"])), error.get("ctx", {})
    limit = next(iter(about.values()), None)
    limit = int(limit) if isinstance(limit, float) and limit.is_integer() else limit
    match error["type"]:
        case "missing":
            return bad(field, "is required", code="badField.missing")
        case "greater_than":
            return bad(field, "should be greater than {limit}", code="badField.over", limit=limit)
        case "greater_than_equal":
            return bad(field, "should be at least {least}", code="badField.least", least=limit)
        case "less_than":
            return bad(field, "should be less than {limit}", code="badField.under", limit=limit)
        case "less_than_equal":
            return bad(field, "should be at most {most}", code="badField.most", most=limit)
        case "string_too_short":
            return bad(
                field, "should have at least {least} characters", code="badField.short", least=limit
            )
        case "string_too_long":
            return bad(
                field, "should have at most {most} characters", code="badField.long", most=limit
            )
        case "too_short":
            return bad(
                field,
                "should have at least {least} items",
                code="badField.few",
                least=about["min_length"],
            )
        case "too_long":
            return bad(
                field,
                "should have at most {most} items",
                code="badField.many",
                most=about["max_length"],
            )
        case "enum" | "literal_error":
            choices = str(limit).replace(" or ", ", ")
            return bad(field, "should be one of {choices}", code="badField.choice", choices=choices)
        case "int_type" | "int_parsing" | "int_from_float":
            return bad(field, "should be a whole number", code="badField.integer")
        case "float_type" | "float_parsing" | "finite_number":
            return bad(field, "should be a number", code="badField.number")
        case "bool_type" | "bool_parsing":
            return bad(field, "should be true or false", code="badField.boolean")
        case "string_type":
            return bad(field, "should be text", code="badField.text")
        case "list_type":
            return bad(field, "should be a list", code="badField.list")
        case "unsupported":
            return bad(field, "this is not supported", code="badField.lacking")
        case "extra_forbidden":
            return bad(field, "this setting is not supported", code="badField.unsupported")
    return bad(field, "has a value that cannot be read", code="badField.unreadable")
