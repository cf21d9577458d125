import jsonschema_rs


def strict_validator(document, schema):
    """For a schema of this OpenAPI document. A field that it does not declare is a fault."""
    closed = {
        name: each | {"additionalProperties": False} if "properties" in each else each
        for name, each in document["components"]["schemas"].items()
    }
    return jsonschema_rs.Draft202012Validator(schema | {"components": {"schemas": closed}})
