"""The person whom a run talks to."""

from contextlib import AbstractContextManager, nullcontext

from ripplenote.assistant.commands.process import Outcome
from ripplenote.config.environment import Environment


class User:
    """Nobody: sees nothing, answers nothing and agrees to nothing."""

    def say(self, text: str) -> None:
        pass

    def waiting(self) -> AbstractContextManager[object]:
        """Lasts while the model works."""
        return nullcontext()

    def warn(self, text: str) -> None:
        pass

    def show_code(self, text: str) -> None:
        """A diff or a script, with nothing in it hidden."""

    def show_summary(self, markdown: str) -> None:
        pass

    def ask(self, prompt: str) -> str | None:
        """None when there is nobody to answer."""
        return None

    def confirm(self, question: str) -> bool:
        return False

    def offer_to_run(self, script: str, environment: Environment) -> Outcome | None:
        """Run a script if the user agrees. None if they do not, or stop it themselves."""
        return None
