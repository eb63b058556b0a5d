"""Every failure becomes one plain sentence: JSON for programs, a fragment or a page for people."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DatabaseError, DataError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.play.campaign import Unseated, WrongLink
from app.play.rates import WRONG_KEYS, TooFast, address_of
from app.play.writing.playing import BrokenInvariant
from app.rules.core.errors import Forbidden, Malformed, Missing, Refusal, explain
from app.rules.table.secrecy import sentence_of
from app.store.database import UNAVAILABLE
from app.web.refusals import refusal_response

_STATUS = {Unseated: 401, Forbidden: 403, Missing: 404, WrongLink: 404, Malformed: 422}
_SENTENCES = {
    400: "That request could not be read.",
    404: "There is nothing at this address.",
    405: "That cannot be done at this address.",
}


def respond(request: Request, status: int, refusal: Refusal) -> Response:
    if not request.url.path.startswith(("/api/", "/healthz")):
        return refusal_response(request, status, refusal)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"detail": sentence_of(refusal)}, status, headers)


async def _too_fast(request: Request, refusal: TooFast) -> Response:
    response = respond(request, 429, refusal)
    response.headers["Retry-After"] = str(refusal.seconds)
    return response


async def _wrong_key(request: Request, refusal: Refusal) -> Response:
    """Counted only once it has failed, so that a guesser locks out nobody who shares their address."""
    try:
        request.app.state.campaigns.limiter.spend(WRONG_KEYS, address_of(request))
    except TooFast as too_fast:
        return await _too_fast(request, too_fast)
    return respond(request, _STATUS[type(refusal)], refusal)


async def _cut_off(request: Request, _: ClientDisconnect) -> Response:
    return respond(request, 422, Malformed(_SENTENCES[400]))


async def _crashed(request: Request, _: Exception) -> Response:
    return respond(request, 500, Refusal("Something went wrong on the server. Its log says where."))


async def _rules_failed(request: Request, fault: BrokenInvariant) -> Response:
    logging.getLogger("tableside").error("A fault in the rules: %s", fault)
    return respond(request, 500, Refusal("Tableside made a mistake in the rules there, so nothing has changed."))


def install(app: FastAPI) -> None:
    app.exception_handler(TooFast)(_too_fast)
    app.exception_handler(Unseated)(_wrong_key)
    app.exception_handler(WrongLink)(_wrong_key)
    app.exception_handler(ClientDisconnect)(_cut_off)
    app.exception_handler(BrokenInvariant)(_rules_failed)
    app.exception_handler(Exception)(_crashed)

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

    @app.exception_handler(DataError)
    async def unstorable(request: Request, error: DataError) -> Response:
        # PostgreSQL will not even compare with text that holds a NUL, or with too large a number.
        return respond(request, 422, Malformed(_SENTENCES[400]))

    @app.exception_handler(DatabaseError)
    async def damaged(request: Request, error: DatabaseError) -> Response:
        advice = request.app.state.campaigns.database.backend.damage(error.orig)
        if advice is None:
            raise error
        logging.getLogger("tableside").error(advice)
        return respond(
            request, 500, Refusal("Part of the server’s database is damaged. Its log tells the host what to do.")
        )

    async def database_trouble(request: Request, error: Exception) -> Response:
        reason = str(getattr(error, "orig", error)).partition("\n")[0]
        logging.getLogger("tableside").error("The database failed: %s", reason)
        response = respond(request, 503, Refusal(f"{_trouble(reason)}, so that did not go through. Try again."))
        response.headers["Retry-After"] = "2"
        return response

    for trouble in UNAVAILABLE:
        app.add_exception_handler(trouble, database_trouble)


def _trouble(reason: str) -> str:
    if "disk" in reason or "No space" in reason:
        return "The server’s disk is full or failing"
    if "lock" in reason:
        return "Another program has the server’s database locked"
    return "The server cannot reach its database"
