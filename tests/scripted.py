"""A model server on loopback that says what it is told to, in OpenAI's, Anthropic's or Ollama's dialect."""

import json
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import pytest


@dataclass
class Request:
    path: str
    headers: dict[str, str]  # names in lower case
    body: dict[str, Any]
    arrived: float = field(default_factory=time.monotonic)
    answered: float | None = None

    @property
    def text(self) -> str:
        """The whole prompt, as the model reads it."""
        contents = [self.body.get("system", ""), *(message["content"] for message in self.body.get("messages", []))]
        return "\n\n".join(
            content if isinstance(content, str) else "\n\n".join(part["text"] for part in content)
            for content in contents
            if content
        )


@dataclass
class Say:
    """One reply. A dict as content is sent as JSON text; `body` replaces the whole envelope."""

    content: str | dict[str, Any] = ""
    finish_reason: str = "stop"
    usage: dict[str, Any] | None = None
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float | None = None
    body: dict[str, Any] | str | None = None

    def envelope(self, request: Request) -> dict[str, Any] | str:
        if self.body is not None:
            return self.body
        text = self.content if isinstance(self.content, str) else json.dumps(self.content, ensure_ascii=False)
        if self.status != 200:
            return {"error": {"message": text or "Scripted failure"}}
        read, written = len(request.text) // 4, len(text) // 4
        if request.path.endswith("/messages"):
            return {
                "id": "msg_1",
                "type": "message",
                "role": "assistant",
                "model": request.body["model"],
                "content": [{"type": "text", "text": text}],
                "stop_reason": "end_turn" if self.finish_reason == "stop" else self.finish_reason,
                "usage": self.usage or {"input_tokens": read, "output_tokens": written},
            }
        message = {"role": "assistant", "content": text}
        if request.path.endswith("/api/chat"):
            counts = self.usage or {"prompt_eval_count": read, "eval_count": written}
            return {"message": message, "done": True, "done_reason": self.finish_reason, **counts}
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 0,
            "model": request.body.get("model", ""),
            "choices": [{"index": 0, "message": message, "finish_reason": self.finish_reason}],
            "usage": self.usage
            or {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
        }


Line = Say | str | dict[str, Any]


class ScriptedServer(ThreadingHTTPServer):
    """Answers from the queue that `say` fills, and then from `script`. Use it in a `with` block."""

    request_queue_size = 512

    def __init__(self, script: Callable[[Request], Line] | None = None, delay: float = 0) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script or (lambda request: Say("Nothing is scripted for this request", status=400))
        self.delay = delay
        self.requests: list[Request] = []
        self.most_at_once = 0
        self._in_flight = 0
        self._queue: deque[Line] = deque()
        self._lock = threading.Lock()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def url(self) -> str:
        return f"{self.address}/v1"

    @property
    def environment(self) -> dict[str, str]:
        """What a process needs to use this server as its model."""
        return {
            "LYNUS_MODEL": "openai/scripted",
            "LYNUS_MODEL_URL": self.url,
            "LYNUS_MODEL_KEY": "scripted-key",
            "LYNUS_MODEL_LOCATION": "local",
        }

    def say(self, *lines: Line) -> None:
        self._queue.extend(lines)

    def answer(self, request: Request) -> Say:
        with self._lock:
            self.requests.append(request)
            self._in_flight += 1
            self.most_at_once = max(self.most_at_once, self._in_flight)
            queued = self._queue.popleft() if self._queue else None
        line = self.script(request) if queued is None else queued
        said = line if isinstance(line, Say) else Say(line)
        time.sleep(self.delay if said.delay is None else said.delay)
        with self._lock:
            self._in_flight -= 1
        request.answered = time.monotonic()
        return said

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A client that timed out or was killed has hung up, which is what its test wanted.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def __enter__(self) -> "ScriptedServer":
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: ScriptedServer

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        said = self.server.answer(request)
        envelope = said.envelope(request)
        payload = (envelope if isinstance(envelope, str) else json.dumps(envelope)).encode()
        self.send_response(said.status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(payload), **said.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@pytest.fixture
def model_server(monkeypatch: pytest.MonkeyPatch) -> Iterator[ScriptedServer]:
    """A scripted server that the LYNUS_MODEL* variables point at, also for subprocesses."""
    with ScriptedServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
