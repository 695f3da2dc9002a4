"""Expected failures. Each message names the cause and the fix, and is shown with no traceback."""


class RipplenoteError(Exception):
    exit_code = 1


class UsageError(RipplenoteError):
    """The command was called wrongly."""

    exit_code = 2


class ConfigError(UsageError):
    """A setting or a file of settings cannot be used."""
