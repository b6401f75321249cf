"""The chat models that can restate: one on an OpenAI-compatible server, or one on this machine."""

from __future__ import annotations

import base64
import io
import os
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.parse import urlsplit

from geotrace.errors import GeotraceError, ModelError

if TYPE_CHECKING:
    from PIL import Image

Turns: TypeAlias = Sequence[Mapping[str, str]]
# From the conversation so far, and the picture if there is one, to the model's reply.
Reader: TypeAlias = Callable[[Turns, "Image.Image | None"], str]
ReaderSource: TypeAlias = str | os.PathLike[str] | Reader | None

KEY_VARIABLE = "GEOTRACE_READER_KEY"
# A reply is waited for this many times as long as a problem may take to solve.
PATIENCE = 3
# A restatement takes under 300 tokens. A model on a server may think at length before it.
LOCAL_TOKENS, SERVER_TOKENS = 400, 4096
# The longer side, in pixels, of the picture that is sent: more shows a model nothing new.
LARGEST_SIDE = 1024
# How servers refuse a picture that their model cannot see.
CANNOT_SEE = (400, 404, 413, 415, 422, 500)


class NoReply(Exception):
    """A reader that was slow, refused or could not be reached. It says so in a few words."""


def find_reader(source: ReaderSource, model: str | None, time_limit: float) -> Reader | None:
    """The reader that a URL, a folder, a Hub id or a function stands for. Nothing is loaded or sent
    until it is asked."""
    seconds = PATIENCE * time_limit
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    if name.lower().startswith(("http://", "https://")):
        return Server(name, model, seconds)
    if model:
        raise GeotraceError("the reader's model is named only with a reader that is a URL")
    if source is None or callable(source):
        return source
    is_hub_id = name.count("/") == 1 and not name.startswith(("/", ".")) and ":" not in name
    if not (os.path.isdir(name) or is_hub_id):
        raise ModelError(f"{name or source!r}: a reader is an http(s) URL, a folder or a Hub id")

    def local(turns: Turns, picture: Image.Image | None) -> str:
        from geotrace.chat_models import load_chat_model

        settings = {"max_new_tokens": LOCAL_TOKENS, "max_time": seconds}
        chat = load_chat_model(name)
        try:
            return chat.replies(turns, picture, **settings)[0]
        except (RuntimeError, IndexError, ValueError) as error:  # a context too short, say
            raise NoReply(f"{name} failed: {error}") from error

    return local


class Server:
    """Nothing that it says holds the key, or any part of the URL but its host and port."""

    def __init__(self, url: str, model: str | None, seconds: float) -> None:
        try:
            address = urlsplit(url)
        except ValueError:
            address = urlsplit("")
        if not address.hostname:
            raise ModelError("the reader's URL names no host")
        path = address.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self._url = address._replace(path=f"{path}/chat/completions").geturl()
        self._host = address.netloc.rpartition("@")[2]
        self._model, self._seconds, self._sees = model, seconds, True
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{KEY_VARIABLE} holds a stray character; copy the key again")

    def __call__(self, turns: Turns, picture: Image.Image | None) -> str:
        # The client's own timeout is for each read, which a server that trickles never reaches.
        outcomes: queue.SimpleQueue[str | NoReply] = queue.SimpleQueue()
        threading.Thread(
            target=lambda: outcomes.put(self._outcome(turns, picture)), daemon=True
        ).start()
        try:
            outcome = outcomes.get(timeout=min(self._seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            outcome = self._slow()
        if isinstance(outcome, NoReply):
            raise outcome
        return self._without_key(outcome)

    def _outcome(self, turns: Turns, picture: Image.Image | None) -> str | NoReply:
        from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

        shown = picture if self._sees else None
        try:
            return self._reply(turns, shown)
        except HfHubHTTPError as error:
            status = error.response.status_code
            if shown is not None and status in CANNOT_SEE:
                self._sees = False
                return self._outcome(turns, None)
            hint = {401: f"; set {KEY_VARIABLE}", 404: "; check its URL and --reader-model"}
            return NoReply(f"{self._host} refused with HTTP {status}{hint.get(status, '')}")
        except TimeoutError:
            return self._slow()
        except OfflineModeIsEnabled:
            return NoReply(f"{self._host} was not asked, since HF_HUB_OFFLINE is set")
        except (ValueError, LookupError, TypeError, AttributeError):
            return NoReply(f"{self._host} sent something that is no chat completion")
        except Exception as error:  # the client lets its HTTP library's own errors through
            return NoReply(f"{self._host} could not be reached ({type(error).__name__})")

    def _reply(self, turns: Turns, picture: Image.Image | None) -> str:
        from huggingface_hub import InferenceClient

        messages: list[dict[str, Any]] = [dict(turn) for turn in turns]
        if picture is not None:
            shown = {"type": "image_url", "image_url": {"url": _data_uri(picture)}}
            messages[0]["content"] = [shown, {"type": "text", "text": turns[0]["content"]}]
        # Given no key, the client would send the user's Hugging Face token to this server.
        wait = min(self._seconds, threading.TIMEOUT_MAX)
        client = InferenceClient(base_url=self._url, api_key=self._key or "none", timeout=wait)
        answer = client.chat_completion(messages, model=self._model, max_tokens=SERVER_TOKENS)
        content = answer.choices[0].message.content
        if not isinstance(content, str | None):
            raise TypeError("a reply is a text")
        return content or ""

    def _slow(self) -> NoReply:
        return NoReply(f"{self._host} did not reply within {self._seconds:g} s")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "***") if self._key else text


def _data_uri(picture: Image.Image) -> str:
    small, png = picture.convert("RGB"), io.BytesIO()
    small.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
    small.save(png, "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
