"""Ways a model can fail. Callers that have a rule writer fall back to it and show the message."""

from ripplenote.errors import RipplenoteError


class ModelError(RipplenoteError):
    pass


class ModelUnavailable(ModelError):
    """No other request would fare better: a wrong key or name, no quota, or no server."""


class ContextOverflow(ModelError):
    """The prompt was too long. The model's `context_tokens` has been lowered to suit."""

    def __init__(self, message: str, context_tokens: int | None = None) -> None:
        super().__init__(message)
        self.context_tokens = context_tokens


class BudgetExceeded(ModelError):
    """The request could have passed the run's cap, so it was not sent."""


class BadReply(ModelError):
    """A refusal, nothing, or a reply of the wrong shape."""
