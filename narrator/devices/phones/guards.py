"""Refusing foreign requests and excess connections, and adding security headers to pages."""

import asyncio
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from uvicorn.protocols.http.h11_impl import H11Protocol

from narrator.devices.phones import limits

_IP_ADDRESS = r"[0-9]{1,3}(\.[0-9]{1,3}){3}|\[[0-9a-f:.]+\]"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "connect-src 'self'"
)
_HEADERS = {
    "cache-control": "no-cache",
    "connection": "close",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


class SameOrigin:
    """Only the box's own pages may talk to it.

    Another site's page gives itself away by its Origin or, if it has rebound its name to the
    box's address, by its Host.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        name = re.escape(socket.gethostname().partition(".")[0])
        hosts = rf"({_IP_ADDRESS}|localhost|{name}(\.local)?)(:[0-9]{{1,5}})?"
        self._own_host = re.compile(hosts, re.IGNORECASE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        is_socket = scope["type"] == "websocket"
        # A browser sends an Origin header for every socket, but not when it opens a page.
        origins = {f"http://{host}"} if is_socket else {f"http://{host}", None}
        if not self._own_host.fullmatch(host) or headers.get("origin") not in origins:
            await (WebSocketClose() if is_socket else Response(None, 403))(scope, receive, send)
        else:
            await self._app(
                scope, receive, send if is_socket else _with_security_headers(send, host)
            )


def _with_security_headers(send: Send, host: str) -> Send:
    # Older Safari does not count a page's own socket as 'self'. A policy cannot name IPv6 hosts.
    policy = _POLICY if host.startswith("[") else f"{_POLICY} ws://{host}"

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update({**_HEADERS, "content-security-policy": policy})
        await send(message)

    return send_with_headers


class CountedConnection(H11Protocol):
    """Limits connections as they are made, since the application never sees silent ones."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        addresses = [_address(each) for each in self.connections]
        own = addresses.count(_address(self))
        if len(addresses) > limits.CONNECTIONS or own > limits.CONNECTIONS_PER_ADDRESS:
            transport.abort()
        else:
            self.loop.call_later(limits.REQUEST_SECONDS, self._end_if_lingering)

    def _end_if_lingering(self) -> None:
        # A connection that is still listed has neither closed nor become a WebSocket.
        if self in self.connections:
            self.transport.abort()


def _address(connection: object) -> str:
    client = getattr(connection, "client", None)
    return client[0] if client else ""
