"""The OpenAPI description: FastAPI's own, corrected where it does not know what this server does."""

from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.routing import BaseRoute

from app.rules.core.values import Json

ERRORS = {
    401: "The token is missing, or is not that of a seat in this campaign.",
    403: "Someone else could do this, but not the caller.",
    404: "It does not exist, or this seat may not know that it does.",
    409: "The rules or the state of the table refuse it.",
    413: "The body is too large.",
    422: "The request is malformed. An unknown field in a body is an error.",
    429: "Too much is being asked at once. Try again after the seconds in `Retry-After`.",
    503: "The database cannot be reached, and nothing was changed.",
}
_ERROR = {
    "type": "object",
    "properties": {"detail": {"type": "string", "description": "A sentence that a player understands."}},
    "required": ["detail"],
    "additionalProperties": False,
}
_ABOUT = "Everything that a page can do in play, a program can do here. `GET /api/v1/rules` describes the actions."
# Declared as one type, and sent as the game's own subtype.
_EXTENDED = ("FigureView", "FightView", "Power", "Value")
# pydantic writes these under their Python names when a validator stands before the bound.
_BOUNDS = {"ge": "minimum", "le": "maximum"}


def sends(description: str, *media_types: str) -> dict[int | str, Json]:
    """The `responses` of a route that builds its own reply, such as a file or a stream."""
    content = {kind: {"schema": {"type": "object" if kind == "application/json" else "string"}} for kind in media_types}
    return {200: {"description": description, "content": content}}


def standard(schema: Any) -> Any:
    """A schema of pydantic's, with its bounds under the names that JSON Schema gives them."""
    if isinstance(schema, dict):
        return {_BOUNDS.get(k, k) if isinstance(v, int) else k: standard(v) for k, v in schema.items()}
    return list(map(standard, schema)) if isinstance(schema, list) else schema


def describe(app: FastAPI, routes: list[BaseRoute]) -> Json:
    description: Json = standard(get_openapi(title=app.title, version=app.version, description=_ABOUT, routes=routes))
    schemas = description["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    schemas["Error"] = _ERROR
    for name in _EXTENDED:
        schemas[name] |= {"additionalProperties": True, "description": "Each game adds its own fields."}
    description["components"]["responses"] = {
        str(status): {"description": meaning, "content": {"application/json": {"schema": _ref("schemas/Error")}}}
        for status, meaning in ERRORS.items()
    }
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            errors = _errors(method, path, operation)
            operation["responses"].pop("422", None)
            operation["responses"] |= {str(status): _ref(f"responses/{status}") for status in errors}
    return description


def _errors(method: str, path: str, operation: Json) -> Iterator[int]:
    seated = "security" in operation
    has_body = "requestBody" in operation
    parameters = operation.get("parameters", ())
    has_options = any(parameter["in"] != "path" for parameter in parameters)
    takes_a_number = any(parameter["schema"].get("type") == "integer" for parameter in parameters)
    possible = {
        401: seated,
        403: seated or method != "get",
        404: "{" in path,
        409: seated or method != "get",
        413: has_body,
        422: has_body or has_options or takes_a_number,
        429: "{" in path or method != "get",
        503: not path.endswith("/rules"),
    }
    return (status for status in ERRORS if possible[status])


def _ref(component: str) -> Json:
    return {"$ref": f"#/components/{component}"}
