"""The one value that a summary shares with a release."""

from ripplenote.records import record


@record
class WordedBreak:
    """A break in English, as a comment's record, the JSON and templates hold it."""

    id: str
    reason: str  # Follows the name: "has a new required parameter, `attempts`".
    advice: str = ""
    name: str = ""
