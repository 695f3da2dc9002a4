"""Record the caller -> callee edges a pytest run makes inside one package.

    python call_tracer.py --root REPO --package src/click --out click.kinds.json -- [pytest args]

Needs Python 3.11+ (co_qualname). It RUNS the project's code: trusted projects only.

OUT is a sorted JSON list of [caller_file, caller_qualname, callee_file, callee_qualname, kinds].
Files are relative to --root. Qualnames have no "<locals>"; import-time code is "<module>".
A lambda, comprehension or class body counts as its enclosing function or module when
it is the caller, and is dropped when it is the callee. Only direct edges between two
frames of the package are kept; C frames in between (sorted, map, partial) are invisible.
Resuming a generator or coroutine is not a call: it gets one edge, from whoever first runs it.

`kinds` is a sorted list of:
    call       the caller was executing a call instruction
    implicit   it was not (property, operator, with, for, descriptor)
    generator  first run of a generator or coroutine; the caller may not be its creator
"""

import argparse
import dis
import inspect
import json
import os
import sys
import threading
from pathlib import Path

LAZY = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class Tracer:
    """A sys.setprofile callback that collects call sites within a directory."""

    def __init__(self, package: Path):
        self.prefix = str(package) + os.sep
        # Keyed by id: code objects from different files can compare equal.
        self.sites = {}

    def __call__(self, frame, event, arg):
        if event != "call":
            return
        callee, back = frame.f_code, frame.f_back
        if back is None or not callee.co_filename.startswith(self.prefix):
            return
        caller = back.f_code
        if not caller.co_filename.startswith(self.prefix):
            return
        if callee.co_flags & LAZY and is_resumed(frame):
            return
        self.sites[id(caller), back.f_lasti, id(callee)] = (caller, callee)

    def edges(self, root: Path) -> dict:
        found = {}
        for (_, offset, _), (caller, callee) in self.sites.items():
            if callee.co_name.startswith("<") or not callee.co_flags & inspect.CO_OPTIMIZED:
                continue
            edge = (*locate(caller, root), *locate(callee, root))
            found.setdefault(edge, set()).add(kind(caller, offset, callee))
        return found


def is_resumed(frame) -> bool:
    """True unless the frame is at its first RESUME instruction."""
    code, at = frame.f_code.co_code, frame.f_lasti
    return not (dis.opname[code[at]] == "RESUME" and code[at + 1] & 3 == 0)


def kind(caller, offset: int, callee) -> str:
    if callee.co_flags & LAZY:
        return "generator"
    code = caller.co_code
    while dis.opname[code[offset]] == "CACHE":
        offset -= 2
    if dis.opname[code[offset]] not in ("CALL", "PRECALL", "CALL_KW", "CALL_FUNCTION_EX"):
        return "implicit"
    # A with block leaves through an ordinary CALL instruction.
    return "implicit" if callee.co_name == "__exit__" else "call"


def locate(code, root: Path) -> tuple[str, str]:
    parts = code.co_qualname.split(".")
    if parts[-1].startswith("<") or not code.co_flags & inspect.CO_OPTIMIZED:
        # Not a named function: climb to the nearest name that is followed by <locals>.
        ends = [i for i, p in enumerate(parts) if p == "<locals>" and parts[i - 1][0] != "<"]
        parts = parts[: ends[-1]] if ends else []
    name = ".".join(p for p in parts if not p.startswith("<")) or "<module>"
    return Path(code.co_filename).relative_to(root).as_posix(), name


def write_rows(path: Path, rows: list) -> None:
    path.write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--root", type=Path, required=True, help="repository root")
    parser.add_argument("--package", type=Path, required=True, help="relative to --root")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("pytest_args", nargs="*")
    args = parser.parse_args()
    root, out = args.root.resolve(), args.out.resolve()
    package = root / args.package
    os.chdir(root)
    sys.path.insert(0, str(package.parent))

    import pytest

    tracer = Tracer(package)

    class Rearm:
        """Python drops the profiler when it raises, e.g. in a recursion-limit test."""

        def pytest_runtest_setup(self):
            sys.setprofile(tracer)

    threading.setprofile(tracer)
    sys.setprofile(tracer)
    try:
        status = pytest.main(args.pytest_args, plugins=[Rearm()])
    finally:
        sys.setprofile(None)
        threading.setprofile(None)

    edges = sorted(tracer.edges(root).items())
    write_rows(out, [[*e, sorted(k)] for e, k in edges])
    print(f"{len(edges)} edges -> {out} (pytest exit {int(status)})")
    return int(status) if edges else 1


if __name__ == "__main__":
    sys.exit(main())
