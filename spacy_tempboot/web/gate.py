"""What every request must pass: the host, the origin, the token and the size."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 2_000_000
_PRIVATE = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """The token is never in a cookie, which a browser would send to every other port of this machine too."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host", "").lower(), headers.get("content-length", "0")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Only this machine's own page may call this server."
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        given = bearer if scheme.lower() == "bearer" else QueryParams(scope["query_string"]).get("token", "")
        if not compare_digest(given.encode(errors="replace"), self._token):
            return 401, "Use the address that `tempboot serve` printed, or send its token as a bearer token."
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        if not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            return 413, f"A request may have at most {MAX_REQUEST_BYTES:,} bytes."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_PRIVATE)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
        await app(scope, receive, send_privately)
