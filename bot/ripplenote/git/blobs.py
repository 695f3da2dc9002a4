"""The contents of files that were read lately."""

_MOST_BYTES = 30_000_000


class RecentBlobs:
    """By hash. Several readers ask for each file, and both sides of a change share most files."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}
        self._size = 0

    def get(self, blob: str) -> bytes | None:
        return self._kept.get(blob)

    def keep(self, blob: str, data: bytes) -> bytes:
        self._size += len(data)
        if self._size > _MOST_BYTES:
            self._kept, self._size = {}, 0
        else:
            self._kept[blob] = data
        return data
