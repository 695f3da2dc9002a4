from ripplenote.errors import RipplenoteError


class ToolError(RipplenoteError):
    """A call that cannot be done. The caller, often a model, is told why and may try again."""


class Refused(ToolError):
    """A call that reaches for something out of bounds."""
