"""Checks that stand in front of every route. Plain ASGI, which costs far less than Starlette's HTTP middleware."""

from collections.abc import Awaitable
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.rules.core.errors import Refusal
from app.server.errors import respond
from app.web.assets import theme_script_hash

MAX_BODY = 256 * 1024

_POLICY = (
    f"default-src 'none'; script-src 'self' {theme_script_hash()}; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; manifest-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-src 'self'; frame-ancestors 'self'"  # a demo shows a phone beside the display
)
# The page's policy governs these, and browsers ignore their own. It would add 5 KB to a first visit.
_PARTS_OF_A_PAGE = ("text/css", "text/javascript", "font/woff2")
_HEADERS = {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}


@dataclass
class SecurityHeaders:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def send_with_headers(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if not headers.get("content-type", "").startswith(_PARTS_OF_A_PAGE):
                    headers["Content-Security-Policy"] = _POLICY
                headers.setdefault("Cache-Control", "no-store")
            return send(message)

        await self.app(scope, receive, send_with_headers)


@dataclass
class SameOriginOnly:
    """Against CSRF: a browser says where a request comes from, and a page cannot make it lie."""

    app: ASGIApp
    public_url: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        guarded = scope["type"] == "http" and scope["method"] not in ("GET", "HEAD")
        if guarded and not scope["path"].startswith("/api/") and not self._from_our_pages(request := Request(scope)):
            refusal = Refusal("That request did not come from a Tableside page, so it was ignored.")
            await respond(request, 403, refusal)(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def _from_our_pages(self, request: Request) -> bool:
        if site := request.headers.get("sec-fetch-site"):
            return site == "same-origin"
        # Over plain HTTP, as on the GM's Wi-Fi, browsers send only Origin.
        if origin := request.headers.get("origin"):
            ours = (request.headers.get("host"), urlsplit(self.public_url).netloc if self.public_url else None)
            return origin.partition("://")[2] in ours
        return "cookie" not in request.headers  # not a browser, and with nobody's seat to misuse


@dataclass
class BodyLimit:
    """A route that takes a file raises its own limit, by setting `request.state.body_limit` before it reads."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            limit = scope.get("state", {}).get("body_limit", MAX_BODY)
            # One that says it will be too long is not waited for.
            if received > limit or (message.get("more_body") and _declared_length(scope) > limit):
                size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 1024} KB"
                raise HTTPException(413, f"That is too much to send at once: the limit is {size}.")
            return message

        await self.app(scope, receive_within_limit, send)


def _declared_length(scope: Scope) -> int:
    return int(Headers(scope=scope).get("content-length", 0))
