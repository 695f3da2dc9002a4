"""The share of cargo-semver-checks' and apidiff's breaks that are found on their own test data."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.support import arguments, clone, git, print_table
from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.change import Break
from ripplenote.analysis.ranges import Range
from ripplenote.git.repository import Repository
from ripplenote.git.tree import Tree
from ripplenote.text import decode
from ripplenote.writing.phrases import reason

_CRATE = re.compile(r'^  "\./test_crates/(\w+)/": \[$(.*?)^  \],$', re.MULTILINE | re.DOTALL)
_ROW = re.compile(r"^    \{$(.*?)^    \},$", re.MULTILINE | re.DOTALL)


@dataclass
class Case:
    old: dict[str, str] = field(default_factory=dict)
    new: dict[str, str] = field(default_factory=dict)
    # Each of the peer's findings: its kind, the item, and any member of it that it is about.
    expected: list[tuple[str, str, str]] = field(default_factory=list)


def files_in(folder: Path, *prefixes: str) -> dict[str, str]:
    repo = Repository.discover(folder)
    tree = Tree(repo, repo.commit("HEAD"))
    wanted = (path for path in tree.blobs if path.startswith(prefixes))
    return {path: decode(data) for path, data in tree.read_many(wanted)}


def cargo_cases(folder: Path) -> dict[str, Case]:
    files = files_in(folder, "src/lints/", "test_crates/", "test_outputs/query_execution/")
    cases: dict[str, Case] = defaultdict(Case)
    for path, text in files.items():
        if found := re.fullmatch(r"test_crates/(\w+)/(old|new)/(.+)", path):
            getattr(cases[found[1]], found[2])[found[3]] = text.replace("publish = false", "")
        elif path.endswith(".ron") and "required_update: Major" in text:
            lint = Path(path).stem
            for crate, rows in _CRATE.findall(files[f"test_outputs/query_execution/{lint}.snap"]):
                cases[crate].expected += [(lint, *_subject(row)) for row in _ROW.findall(rows)]
    return cases


def _subject(row: str) -> tuple[str, str]:
    values = dict(re.findall(r'"(\w+)": String\("(.*)"\)', row))
    path = re.search(r'"\w*path": List\(\[[^\]]*String\("(\w+)"\),\s*\]', row)
    names = (values.get(key) for key in ("name", "feature_name", "macro_name", "ordering_key"))
    item = path[1] if path else next(filter(None, names), "")
    return item, values.get("method_name", "")


def apidiff_cases(folder: Path) -> dict[str, Case]:
    cases = {}
    for path, text in files_in(folder, "apidiff/testdata/").items():
        if path.endswith(".go") and path.count("/") == 2:
            sides, current, expected = {"old": "", "new": ""}, "both", []
            for line in text.splitlines(keepends=True):
                if (note := line.strip()) in ("// old", "// new", "// both"):
                    current = note[3:]
                elif found := re.match(r"// i \(?\*?(\w+)\)?\.?(\w*).*?: (\w+)", note):
                    expected.append((found[3], found[1], found[2]))
                else:
                    sides |= {k: v + line for k, v in sides.items() if current in (k, "both")}
            old, new = ({"go.mod": "module p\n", "p.go": source} for source in sides.values())
            cases[Path(path).stem] = Case(old, new, expected)
    return cases


def our_breaks(cases: dict[str, Case]) -> Iterator[tuple[str, list[Break]]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        git(folder, "init", "-q")
        with cold_workspace(folder) as workspace:
            for name, case in cases.items():
                old, new = (_write_tree(workspace.repo, side) for side in (case.old, case.new))
                yield name, [each for each in Range(workspace, old, new).breaks() if each.promised]


def _write_tree(repo: Repository, files: dict[str, str]) -> str:
    stream = b"commit refs/heads/case\ncommitter B <b@example.invalid> 0 +0000\ndata 0\n"
    for path, text in files.items():
        data = text.encode()
        stream += b"M 644 inline %b\ndata %d\n%b\n" % (path.encode(), len(data), data)
    repo.run("fast-import", "--quiet", "--force", stdin=stream)
    return repo.commit("case")


def score(title: str, cases: dict[str, Case], notes: list[str]) -> list[object]:
    missed: Counter[str] = Counter()
    reported = unconfirmed = 0
    for name, breaks in our_breaks(cases):
        expected = cases[name].expected
        named = [
            {*re.findall(r"[\w-]+", f"{each.name} {each.difference.name}"), each.id.split("::")[-1]}
            for each in breaks
        ]
        for kind, item, member in expected:
            missed[kind] += not any({item, member or item} <= words for words in named)
        reported += len(breaks)
        for each, words in zip(breaks, named, strict=True):
            if not any(item in words for _, item, _ in expected):
                unconfirmed += 1
                notes.append(f"- unconfirmed, {name}: `{each.name}` {reason(each.difference)}")
    notes += [f"- missed, {kind}: {number}" for kind, number in (+missed).most_common()]
    total = sum(len(case.expected) for case in cases.values())
    found = total - missed.total()
    return [title, total, f"{found} ({found / total:.0%})", reported, unconfirmed]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--list", action="store_true", help="print what differs")
    options, notes = parser.parse_args(), list[str]()
    rust = cargo_cases(clone(options.repos, "cargo-semver-checks"))
    go = apidiff_cases(clone(options.repos, "exp"))
    rows = [score("cargo-semver-checks", rust, notes), score("apidiff", go, notes)]
    print_table(["Test data", "Its breaks", "Found", "Ours", "On an item it passes"], rows)
    if options.list:
        print("\n".join(notes))


if __name__ == "__main__":
    main()
