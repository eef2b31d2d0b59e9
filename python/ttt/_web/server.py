"""HTTP: each request gets a page, a redirect or a refusal."""

import os
import re
import select
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from ttt import TicTacToeError
from ttt._match import HUMAN
from ttt._web import analysis, forms, link, page
from ttt._web.view import View

_LOOPBACK = "127.0.0.1"
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1])(:[0-9]+)?", re.IGNORECASE)
_MAX_BODY_BYTES = 8 << 20
_MAX_FIELDS = 16
_PART = re.compile(rb'\r\n[^\r]{0,99}; name="(\w+)".{0,999}?\r\n\r\n(.*)\r\n', re.DOTALL)
# The computer's reply is delayed to this, so that a person can see one move before the next.
_MIN_REPLY_SECONDS = 0.35


def serve(opening: View, port: int, *, open_browser: bool) -> None:
    first_page = link.write(opening)
    try:
        server = _Server((_LOOPBACK, port), _Handler)
    except OSError as error:
        advice = "choose another with --port, or any free one with --port 0"
        raise OSError(f"cannot listen on port {port}: {error.strerror}; {advice}") from None
    server.opening = first_page
    url = f"http://{_LOOPBACK}:{server.server_address[1]}/"
    with server, suppress(KeyboardInterrupt):
        print(f"Play at {url} (Ctrl-C stops the server)", flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve_forever()


class _Server(ThreadingTCPServer):
    """`HTTPServer` is not used because it looks up the machine's name, which can take seconds."""

    opening: str
    daemon_threads = True
    request_queue_size = 128
    # On Windows this option would share a port that is in use.
    allow_reuse_address = os.name != "nt"


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 10
    # Under the default, HTTP/0.9, the error for a malformed request would have no status line.
    default_request_version = "HTTP/1.0"

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        # Checking the host stops DNS rebinding, in which a site points its name at this machine.
        if not _OWN_HOST.fullmatch(self.headers.get("Host", _LOOPBACK)):
            self.send_error(HTTPStatus.FORBIDDEN, f"the page is only at {_LOOPBACK} and localhost")
        elif path != "/":
            self.send_error(HTTPStatus.NOT_FOUND, "there is no page at this address")
        elif not query and self.command != "POST":
            self._redirect(self.server.opening)
        else:
            try:
                view, action = link.read(query)
                self._submit(view) if self.command == "POST" else self._answer(view, action)
            except TicTacToeError as error:
                self.send_error(HTTPStatus.BAD_REQUEST, str(error))

    do_HEAD = do_POST = do_GET

    def _answer(self, view: View, action: str | None) -> None:
        if action == "hint":
            hint = view.position(view.shown).hint()
            return self._send(HTTPStatus.OK, page.game(view, hint=hint))
        if action in (rounds := [f"deepen-{n}" for n in range(len(analysis.SECONDS))]):
            return self._show(view, rounds.index(action))
        start = time.monotonic()
        if action is not None:
            view.do(action)
        if action == "reply":
            time.sleep(max(0, start + _MIN_REPLY_SECONDS - time.monotonic()))
        # Without the script, the computer replies within the same request. With it, or when two
        # computers play, the page first shows the position and then asks for the reply.
        if HUMAN in view.match.players.values() and self.headers["Prefer"] != "respond-async":
            view.do("reply")
        if (target := link.write(view)) == self.path:
            self._show(view)
        else:
            self._redirect(target)

    def _show(self, view: View, depth: int = 0, refusal: forms.Refusal | None = None) -> None:
        found = analysis.search(view, depth, self._is_abandoned)
        self._send(HTTPStatus.OK, page.game(view, refusal=refusal, found=found))

    def _is_abandoned(self) -> bool:
        """Whether the browser has hung up, as it does when another position is shown."""
        is_readable = select.select([self.connection], [], [], 0)[0]
        return bool(is_readable) and not self.connection.recv(1, socket.MSG_PEEK)

    def _submit(self, view: View) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,18}", length):
            return self.send_error(HTTPStatus.LENGTH_REQUIRED)
        if int(length) > _MAX_BODY_BYTES:
            return self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "the text is too long")
        sent = _fields(self.rfile.read(int(length)), self.headers.get_boundary(""))
        try:
            target = forms.submit(view, sent)
        except forms.Refusal as refusal:
            self._show(view, refusal=refusal)
        else:
            self._redirect(link.write(target))

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        self._send(code, page.refusal(message or HTTPStatus(code).description))
        # Closing on an unread request would reset the connection before the page was read.
        self.connection.shutdown(socket.SHUT_WR)
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline and self.connection.recv(1 << 16):
            pass

    def _redirect(self, target: str) -> None:
        self._send(HTTPStatus.SEE_OTHER, "", Location=target)

    def _send(self, status: int, html: str, **headers: str) -> None:
        body = html.encode()
        self.send_response(status)
        for name, value in (page.HEADERS | headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def handle(self) -> None:
        with suppress(OSError):  # The browser has moved on.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


def _fields(body: bytes, boundary: str) -> dict[str, bytes]:
    """Split `multipart/form-data`. The `email` package would make an object of every line."""
    parts = body.split(f"--{boundary}".encode(errors="replace"), _MAX_FIELDS)[1:-1]
    matches = (_PART.fullmatch(part) for part in parts)
    return {found[1].decode(): found[2] for found in matches if found}
