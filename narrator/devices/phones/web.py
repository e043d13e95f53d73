"""The web application: a few fixed files, and one socket for each open page."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from narrator.devices.phones import limits
from narrator.devices.phones.guards import CountedConnection, SameOrigin
from narrator.devices.phones.messages import REQUEST
from narrator.devices.phones.page import Page
from narrator.devices.phones.router import Router

STATIC = Path(__file__).parent / "static"
CLOSING_SECONDS = 1
_PAGES = {"seat.html": ("/", "/host"), "table.html": ("/table",)}
# These are not left to `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# RuntimeError is how Starlette and uvicorn refuse a socket that is already closing.
_GONE = (WebSocketDisconnect, OSError, RuntimeError)


def web_server(router: Router) -> uvicorn.Server:
    routes: list[BaseRoute] = [
        Route(address, _file(path))
        for path in STATIC.iterdir()
        if path.suffix in _TYPES
        for address in _PAGES.get(path.name, (f"/{path.name}",))
    ]
    routes.append(WebSocketRoute("/socket", partial(_serve_socket, router)))
    config = uvicorn.Config(
        SameOrigin(Starlette(routes=routes)),
        http=CountedConnection,
        lifespan="off",
        log_config=None,
        log_level="critical",  # A stranger's bad request must not print on the game's terminal.
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_graceful_shutdown=CLOSING_SECONDS,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=limits.PING_SECONDS,
        ws_ping_timeout=limits.PONG_SECONDS,
    )
    config.load()
    return uvicorn.Server(config)


def _file(path: Path) -> Callable[[object], Awaitable[Response]]:
    content = path.read_bytes()

    async def serve(_: object) -> Response:
        return Response(content, media_type=_TYPES[path.suffix])

    return serve


async def _serve_socket(router: Router, socket: WebSocket) -> None:
    await socket.accept()
    page = Page(socket.client.host if socket.client else "")
    router.arrive(page)
    jobs = (
        _receive_requests(socket, page, router),
        _send_frames(socket, page),
        page.dropped.wait(),
    )
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        router.depart(page)
        for task in tasks:
            task.cancel()
    with suppress(*_GONE):
        await asyncio.wait_for(socket.close(WS_1008_POLICY_VIOLATION), CLOSING_SECONDS)


async def _receive_requests(socket: WebSocket, page: Page, router: Router) -> None:
    """Handle a page's requests until it goes away, sends too many, or sends an invalid one."""
    bucket = limits.TokenBucket(limits.MESSAGES)
    while (text := (await socket.receive()).get("text")) and not bucket.used_up():
        bucket.spend()
        try:
            request = REQUEST.validate_json(text)
        except ValidationError:
            return
        router.handle(page, request)


async def _send_frames(socket: WebSocket, page: Page) -> None:
    with suppress(*_GONE):
        while True:
            await socket.send_text(await page.next_frame())
