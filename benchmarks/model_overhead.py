"""What using a model adds to a run's CPU time, beside a bare request through the openai package."""

import sys
import tempfile
from pathlib import Path

from benchmarks import support
from tests.rigs.model_server import ScriptedModel

RUNS = 5
BARE_REQUEST = """
import genai_prices, openai
messages = [{"role": "user", "content": "Hello"}]
openai.OpenAI().chat.completions.create(model="gpt-6-luna", messages=messages)
genai_prices.calc_price(genai_prices.Usage(), "gpt-6-luna", provider_id="openai")
"""


def main():
    support.arguments(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch, ScriptedModel() as server:
        repo = Path(scratch)
        support.git(repo, "init", "-q")
        (repo / "notes.md").write_text("# Notes\n")
        support.git(repo, "add", "notes.md")
        support.git(repo, "commit", "-q", "-m", "Start")

        def cpu(*command, cache):
            variables = {
                "OPENAI_BASE_URL": server.url,
                "OPENAI_API_KEY": "none",
                "RIPPLENOTE_MODEL": "gpt-6-luna",
                "RIPPLENOTE_CACHE_DIR": str(repo / cache),
            }
            return support.measure(command, repo, variables).cpu

        index = (*support.RIPPLENOTE, "index")
        samples = [
            (
                cpu(sys.executable, "-I", "-c", BARE_REQUEST, cache="none"),
                cpu(*index, "--no-model", cache=f"rules-{run}"),
                cpu(*index, cache=f"model-{run}"),
                cpu(*index, cache=f"model-{run}"),
            )
            for run in range(RUNS)
        ]
    labels = ("A bare request and price", "`index --no-model`", "`index`", "`index` again")
    best = [min(column) for column in zip(*samples, strict=True)]
    support.print_table(
        ["One file", "CPU seconds", "Times the bare request"],
        ([label, f"{s:.2f}", f"{s / best[0]:.2f}"] for label, s in zip(labels, best, strict=True)),
    )


if __name__ == "__main__":
    main()
