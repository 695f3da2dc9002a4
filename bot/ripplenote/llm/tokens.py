"""Counts tokens with no vocabulary, since each server has its own."""

BYTES_PER_TOKEN = 3

# Many vocabularies spend a token on each digit, and more than one on a character beyond ASCII.
_ORDINARY = bytes(byte for byte in range(128) if not chr(byte).isdigit())


def estimate_tokens(text: str) -> int:
    """Errs high for code and prose, and is never under a third of the text's size in bytes."""
    data = text.encode(errors="replace")
    dense = len(data.translate(None, _ORDINARY))
    return -(-(len(data) + dense) // BYTES_PER_TOKEN)


def clip(text: str, tokens: int) -> str:
    """The start of `text` that fits in `tokens`, ending at a line end where there is one."""
    kept = text[: max(tokens, 0) * BYTES_PER_TOKEN]
    while kept and (size := estimate_tokens(kept)) > tokens:
        kept = kept[: len(kept) * tokens // size]
    return text if kept == text else kept.rpartition("\n")[0] or kept
