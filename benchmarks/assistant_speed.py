"""Time each warm read tool on django beside one `git grep`, and size the system prompt."""

import statistics
import tempfile
from collections.abc import Mapping
from functools import partial

from benchmarks.django_speed import VERSION
from benchmarks.support import arguments, git, seconds, source_repository
from benchmarks.totals import print_totals, worst
from ripplenote.analysis.pipeline import warm
from ripplenote.assistant.chat.conversation import Conversation
from ripplenote.assistant.tools.toolbox import Toolbox
from ripplenote.assistant.view import open_view
from ripplenote.config.environment import Environment
from ripplenote.git.repository import Repository
from ripplenote.llm.tokens import estimate_tokens
from ripplenote.workspace import open_workspace

NAMES = ("int_to_base36", "get_random_string", "make_password", "parse_duration", "salted_hmac")
FILES = ("text", "crypto", "html", "http", "dateparse")
QUERIES = ("rotate the session key", "paginate", "send mail", "csrf token", "cache expiry")
CALLS = {
    "list_files": [{"path": f"django/{name}"} for name in ("db", "core", "utils", "http", "urls")],
    "read_file": [{"path": f"django/utils/{name}.py"} for name in FILES],
    "search_text": [{"query": name} for name in NAMES],
    "search_files": [{"query": query} for query in QUERIES],
    "outline": [{"path": f"django/utils/{name}.py"} for name in FILES],
    **{
        tool: [{"name": name} for name in NAMES]
        for tool in ("read_definition", "find_callers", "find_callees", "find_impact")
    },
    "read_diff": [{}] * 5,
}


def cells(results: Mapping[str, tuple[float, float]]) -> list[str]:
    return [worst({tool: own[n] for tool, own in results.items()}, ".1f", max) for n in (0, 1)]


def main() -> None:
    options = arguments(__doc__).parse_args()
    django = source_repository("django", VERSION)
    with tempfile.TemporaryDirectory() as cache:
        variables = {"RIPPLENOTE_CACHE_DIR": cache, "OPENAI_BASE_URL": "http://127.0.0.1:9/v1"}
        workspace = open_workspace(Repository.discover(django), Environment(variables))
        warm(workspace, workspace.repo.commit("HEAD"))
        toolbox = Toolbox(open_view(workspace))
        toolbox.call("search_files", {"query": "warm"})
        toolbox.call("find_callers", {"name": "get_valid_filename"})
        toolbox.call("list_files", {})
        results, floors = [], []
        for tool, calls in CALLS.items():
            ours = statistics.median(seconds(partial(toolbox.call, tool, each)) for each in calls)
            again = statistics.median(seconds(partial(toolbox.call, tool, each)) for each in calls)
            floor = statistics.median(seconds(partial(git, django, "grep", "-n", n)) for n in NAMES)
            group = "Follow code" if tool.startswith("find_") else "Read and search"
            results.append((group, f"`{tool}`", (ours / floor, again / floor)))
            floors.append(floor)
        header = ("Tools", "Slowest, new argument", "Slowest, asked again")
        print_totals(header, results, cells, each=options.each)
        print(f"One `git grep` takes {statistics.median(floors) * 1000:.0f} ms.")
        model = workspace.models.for_role("chat", "unused")
        assert model
        prompt = Conversation(toolbox, model).system_prompt(10**6)
        print(f"The system prompt has {estimate_tokens(prompt):,} tokens, at three bytes a token.")


if __name__ == "__main__":
    main()
