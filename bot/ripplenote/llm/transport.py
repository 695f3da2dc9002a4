"""One attempt at one request, through the openai package.

Replies are taken as raw HTTP: the package's typed resources cost CPU to load and build, and
raise unrelated exceptions on the odd replies that compatible servers send.
"""

import json
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from ripplenote.llm.endpoint import Endpoint
from ripplenote.llm.errors import ModelUnavailable
from ripplenote.llm.faults import NoAnswer, PassingFault, classify
from ripplenote.llm.imports import load_openai
from ripplenote.llm.replies import Message, OnText, join_chunks, text_of

load_openai()

import httpx2  # noqa: E402
import openai  # noqa: E402

_CONNECT_SECONDS = 10.0
_LARGEST_REPLY = 64 * 2**20


class Transport:
    def __init__(self, endpoint: Endpoint, timeout: float, clean: Callable[[Any], Any]) -> None:
        self._endpoint = endpoint
        self._timeout = timeout
        self._clean = clean
        key = endpoint.key or "none"  # The package insists on one, even for a local server.
        if not (key.isascii() and key.isprintable()):
            raise ModelUnavailable(
                f"{endpoint.key_variable} holds a character that no key has; copy it again."
            )
        # Loading certificates takes longer than a request, and plain HTTP has no use for them.
        no_trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        verify = no_trust if endpoint.url.startswith("http://") else True
        options: dict[str, Any] = {
            "api_key": key,
            "max_retries": 0,
            "timeout": httpx2.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            # A redirect would send the prompt somewhere that the user never named.
            "http_client": openai.DefaultHttpx2Client(follow_redirects=False, verify=verify),
        }
        self._client = (
            openai.AzureOpenAI(
                azure_endpoint=endpoint.url, api_version=endpoint.azure_version, **options
            )
            if endpoint.azure_version
            else openai.OpenAI(base_url=endpoint.url, **options)
        )

    def post(self, path: str, body: Message, on_text: OnText) -> Message:
        try:
            response = self._client.post(path, cast_to=httpx2.Response, body=body, stream=True)
            assert isinstance(response, httpx2.Response)
            with closing(response):
                if "text/event-stream" in response.headers.get("content-type", ""):
                    return join_chunks(self._events(response), on_text)
                document = self._parse(self._read(response))
            # Some servers answer a request for a stream all at once.
            if body.get("stream") and (text := text_of(document)):
                on_text(text)
            return document
        except openai.APIStatusError as error:
            headers, said = error.response.headers, self._clean(error.body)
            raise classify(error.status_code, said, headers, self._endpoint) from None
        except openai.APIConnectionError as error:
            raise self._broken(error.__cause__ or error) from None
        except httpx2.HTTPError as error:
            raise self._broken(error) from None

    def _read(self, response: httpx2.Response) -> bytes:
        """The client's timeout is for each read, which a trickle of bytes would defeat."""
        deadline, data = time.monotonic() + self._timeout, bytearray()
        for piece in response.iter_bytes():
            data += piece
            if time.monotonic() > deadline or len(data) > _LARGEST_REPLY:
                raise httpx2.ReadTimeout("The reply did not end.")
        return bytes(data)

    def _events(self, response: httpx2.Response) -> Iterator[Message]:
        deadline, pending, finished = time.monotonic() + self._timeout, b"", False
        for piece in response.iter_bytes():
            *lines, pending = (pending + piece).split(b"\n")
            for data in (line[5:].strip() for line in lines if line.startswith(b"data:")):
                if data == b"[DONE]":
                    return
                if data:
                    chunk = self._parse(data)
                    finished |= b'"finish_reason":"' in data.replace(b" ", b"")
                    deadline = time.monotonic() + self._timeout
                    yield chunk
            if time.monotonic() > deadline:
                raise httpx2.ReadTimeout("The stream brought nothing.")
        if not finished:
            raise httpx2.ReadError("The stream ended early.")

    def _parse(self, data: bytes) -> Message:
        try:
            document = json.loads(data)
        except (ValueError, RecursionError):
            document = None
        if not isinstance(document, dict):
            raise PassingFault(
                f"The model's server did not answer in JSON; check {self._endpoint.url_variable}, "
                "which usually ends in /v1."
            )
        if document.get("error"):
            raise classify(500, self._clean(document["error"]), {}, self._endpoint)
        return document

    def _broken(self, error: BaseException) -> PassingFault:
        if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            why = "has a certificate that is not trusted" if "CERTIFICATE" in str(error) else ""
            return NoAnswer(
                f"The model's server {why or 'cannot be reached'}; "
                f"check {self._endpoint.url_variable} and the network."
            )
        if isinstance(error, httpx2.TimeoutException):
            return NoAnswer(
                f"The model did not answer within {self._timeout:g} seconds; "
                "raise `models.timeout` if it is just slow.",
                lost=True,
            )
        return PassingFault("The connection to the model broke; try again later.", lost=True)
