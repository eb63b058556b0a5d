"""Every failure becomes one plain sentence: JSON for programs, a fragment or a page for people."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from app.play.campaign import Unseated
from app.rules.core.errors import Forbidden, Malformed, Missing, Refusal, explain
from app.web.refusals import refusal_response

_STATUS = {Unseated: 401, Forbidden: 403, Missing: 404, Malformed: 422}
_SENTENCES = {
    400: "That request could not be read.",
    404: "There is nothing at this address.",
    405: "That cannot be done at this address.",
}


def respond(request: Request, status: int, refusal: Refusal) -> Response:
    if not request.url.path.startswith(("/api/", "/healthz")):
        return refusal_response(request, status, refusal)
    return JSONResponse({"detail": str(refusal)}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return respond(request, _STATUS.get(type(refusal), 409), refusal)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return respond(request, 422, Malformed(explain(error.errors())))

    @app.exception_handler(HTTPException)
    async def turned_away(request: Request, error: HTTPException) -> Response:
        status = 422 if error.status_code == 400 else error.status_code
        response = respond(request, status, Refusal(_SENTENCES.get(error.status_code, error.detail)))
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(OperationalError)
    async def database_trouble(request: Request, error: OperationalError) -> Response:
        logging.getLogger("tableside").error("The database failed: %s", error.orig)
        return respond(
            request, 503, Refusal("The server cannot reach its database, so nothing was changed. Try again.")
        )
