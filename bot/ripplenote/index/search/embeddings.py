"""Ranks files by the meaning of their paths and descriptions. Each text is embedded once."""

import base64
import hashlib
import math
import operator
import struct
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ripplenote.cache import Store
from ripplenote.index.describer import OnProgress
from ripplenote.index.search.ranking import Hit
from ripplenote.index.search.terms import split_identifiers
from ripplenote.llm.errors import BadReply
from ripplenote.llm.ledger import Usage
from ripplenote.llm.tokens import estimate_tokens

if TYPE_CHECKING:
    from ripplenote.llm.model import Model

STEP = "embeddings"
_SAVE_EVERY = 32

Vector = tuple[float, ...]


def text_to_embed(file: Hit) -> str:
    return split_identifiers(f"{file.path}: {file.description}").replace("_", " ")


class Embeddings:
    def __init__(self, model: "Model", store: Store) -> None:
        self._model = model
        self._store = store

    def _missing(self, texts: Sequence[str]) -> list[str]:
        stored = self._store.get(map(self._key, texts))
        return [text for text in dict.fromkeys(texts) if self._key(text) not in stored]

    def estimate(self, texts: Sequence[str]) -> Usage:
        missing = self._missing(texts)
        return self._model.quote(sum(map(estimate_tokens, missing)), 0) if missing else Usage()

    def fill(self, texts: Sequence[str], on_progress: OnProgress | None = None) -> None:
        missing = self._missing(texts)
        for start in range(0, len(missing), _SAVE_EVERY):
            batch = missing[start : start + _SAVE_EVERY]
            vectors = map(_pack, self._model.embed(STEP, batch))
            self._store.put(dict(zip(map(self._key, batch), vectors, strict=True)))
            if on_progress:
                for done in range(start, start + len(batch)):
                    on_progress(done + 1, len(missing))

    def similarities(self, query: str, files: Sequence[Hit]) -> list[float]:
        """The cosine of `query` with each file."""
        texts = [query, *map(text_to_embed, files)]
        self.fill(texts)
        keys = [self._key(text) for text in texts]
        stored = self._store.get(keys)
        wanted, *vectors = (_unpack(stored.get(key, "")) for key in keys)
        if any(len(vector) != len(wanted) for vector in vectors):
            raise BadReply(
                "The cached embeddings come from another model of the same name; "
                "give this one its own name in RIPPLENOTE_EMBEDDINGS_MODEL."
            )
        return [sum(map(operator.mul, wanted, vector)) for vector in vectors]

    def _key(self, text: str) -> str:
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
        return f"embedding:1:{self._model.name}:{digest}"


def _pack(vector: Sequence[float]) -> str:
    """At unit length and half precision, which is plenty for ranking."""
    length = math.hypot(*vector)
    unit = (value / length if 0 < length < math.inf else 0 for value in vector)
    return base64.b64encode(struct.pack(f"<{len(vector)}e", *unit)).decode()


def _unpack(stored: str) -> Vector:
    data = base64.b64decode(stored)
    return struct.unpack(f"<{len(data) // 2}e", data)
