"""The bare stack: the same FastAPI, uvicorn and SSE, relaying a fixed 1 KB fragment. No rules, and no database."""

import asyncio
import socket
import sys
from collections import defaultdict
from collections.abc import AsyncIterator

import uvicorn
from fastapi import FastAPI, Request, Response
from sse_starlette import EventSourceResponse

FRAGMENT = '<hx-partial hx-target="#entries">'.ljust(1024 - len("</hx-partial>"), "x") + "</hx-partial>"

app = FastAPI()
streams: dict[str, list[asyncio.Queue[str]]] = defaultdict(list)


@app.post("/c/{table}/do/{action}")
async def relay(table: str, request: Request) -> Response:
    await request.body()
    for queue in streams[table]:
        queue.put_nowait(FRAGMENT)
    return Response(status_code=204)


@app.get("/c/{table}/")
async def page() -> Response:
    return Response(FRAGMENT)


@app.get("/c/{table}/stream")
async def stream(table: str) -> EventSourceResponse:
    async def messages() -> AsyncIterator[str]:
        streams[table].append(queue := asyncio.Queue[str]())
        yield "hello"
        while True:
            yield await queue.get()

    return EventSourceResponse(messages(), send_timeout=30)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", int(sys.argv[-1])))
    print(f"The bare stack is at http://127.0.0.1:{listener.getsockname()[1]}. Press Ctrl-C to stop.", flush=True)
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_keep_alive=75)
    uvicorn.Server(config).run([listener])
