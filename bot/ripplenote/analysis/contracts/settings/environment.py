"""The environment variables that a file reads by name."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from ripplenote.analysis.contracts.inputs import Input
from ripplenote.analysis.contracts.literals import Literals
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.python.parsing import argument, dotted, parse_shared, string_of
from ripplenote.analysis.snapshot import Snapshot
from ripplenote.regex import Regex
from ripplenote.text import decode

_NAME = r"(?P<name>[A-Z][A-Z0-9_]+)"
_STRING = r"""(?P<default>"[^"\n]*"|'[^'\n]*'|\d+)"""
_JAVASCRIPT = Regex(
    rf"""(?<!delete )(?<!['"`])\b(?:process|import\.meta|Bun)\.env(?:\??\.|\[['"]){_NAME}\b"""
    rf"""(?:['"]\])?(?!(?:['"]\])?\s*(?:\|\||\?\?)?=[^=])(?:\s*(?:\?\?|\|\|)\s*{_STRING})?"""
)
_UNPACKED = Regex(r"\{([^{}]*)\}\s*=\s*(?:process|import\.meta|Bun)\.env(?![\w.?\[])")
_UNPACKED_NAME = Regex(rf"(?<=[{{,])\s*{_NAME}\b(?:\s*:\s*\w+)?(?:\s*=\s*{_STRING}(?=\s*(?:,|$)))?")
_OTHERS = Regex(rf'\b(?:os\.(?:Getenv|LookupEnv)|env::var(?:_os)?|System\.getenv)\(\s*"{_NAME}"')
# Set by the system, a tool or a test run: nobody configures the project with these.
_AMBIENT = Regex(
    r"HOME|PATH|PATHEXT|PWD|USER(NAME|PROFILE)?|LOGNAME|SHELL|COMSPEC|LANG|TZ|TE?MP(DIR)?|CI|DISPLAY"
    r"|(COLOR)?TERM(_\w+)?|COLUMNS|LINES|(LOCAL)?APPDATA|HOSTNAME|SYSTEMROOT|VIRTUAL_ENV|NODE_\w+"
    r"|DEV|PROD|MODE|SSR|BASE_URL|OUT_DIR|VITEST\w*|PYTHON\w+|(\w+_)?(PY)?TEST(S|ING)?(_\w+)?"
    r"|(XDG|LC|CARGO|RUNNER|WSL|CONDA|JEST|COMP)_\w+|GITHUB_(?!TOKEN)\w+|DJANGO_SETTINGS_MODULE"
    r"|SSL_CERT_(FILE|DIR)|SSLKEYLOGFILE|(HTTPS?|ALL|NO)_PROXY|EDITOR|VISUAL|PAGER|SNAP(_\w+)?"
    r"|(TMUX|ZELLIJ|KITTY|WEZTERM|ITERM|KONSOLE|VTE|VSCODE|WAYLAND)(_\w+)?|WT_SESSION|MSYSTEM"
    r"|SSH_(TTY|CLIENT|CONNECTION|AUTH_SOCK)|SUDO_\w+|KUBERNETES_SERVICE_\w+"
)
_SETS = Regex(
    rf"""\benv(?:iron)?(?:\.|\[['"]){_NAME}(?:['"]\])?\s*=(?!=)"""
    r'|\b(?:Setenv|set_var)\(\s*"(\w+)"'
)
_STANDARD = Regex(r"(os\.)?(getenv|environ\.get)")
_TYPED = Regex(r"config|env(\.(str|bool|int|float|list|tuple|dict|json|url|path|db))?")
_TYPED_LIBRARIES = Regex(rb"(?m)^(import environs?\b|from (environs?|decouple) import)")


def read_variables(snapshot: Snapshot, path: str) -> list[Input]:
    source = snapshot.tree.read(path) or b""
    text = decode(source)
    found = _python(path, source) if path.endswith(".py") else _by_pattern(path, text)
    # What a program sets for itself is a message to its own processes.
    own = {name for names in _SETS.findall(text) for name in names}
    return [
        replace(item, is_hidden=item.name in own)
        for item in found
        if re.fullmatch(_NAME, item.name) and not _AMBIENT.fullmatch(item.name)
    ]


def _by_pattern(path: str, source: str) -> Iterator[Input]:
    language = language_of(path)
    code = language.strip_comments(path, source).partition("#[cfg(test)]")[0] if language else ""
    reads = _OTHERS if path.endswith((".go", ".rs", ".java")) else _JAVASCRIPT
    matches = list(reads.finditer(code))
    for names in _UNPACKED.finditer(code) if reads is _JAVASCRIPT else ():
        matches += _UNPACKED_NAME.finditer(code, *names.span(1))
    for match in matches:
        line = code.count("\n", 0, match.start("name")) + 1
        yield Input(match["name"], path, line, default=match.groupdict().get("default"))


def _python(path: str, source: bytes) -> Iterator[Input]:
    module = parse_shared(source)
    literals, is_typed = Literals(module), bool(_TYPED_LIBRARIES.search(source))
    lines = source.splitlines()
    for statement in module.body:
        first = (getattr(statement, "decorator_list", None) or [statement])[0]
        text = b"".join(lines[first.lineno - 1 : statement.end_lineno])
        if b"env" not in text and not (is_typed and b"config" in text):
            continue
        # Only a read that importing the module surely makes can require its variable.
        is_sure = isinstance(statement, ast.Assign | ast.AnnAssign) and not any(
            isinstance(node, ast.IfExp | ast.BoolOp | ast.Lambda) for node in ast.walk(statement)
        )
        for node in ast.walk(statement):
            if isinstance(node, ast.Subscript) and dotted(node) in ("os.environ", "environ"):
                name = string_of(literals.follow(node.slice))
                if name and isinstance(node.ctx, ast.Load):
                    yield Input(name, path, node.lineno, required=is_sure or None)
            elif isinstance(node, ast.Call):
                is_standard = _STANDARD.fullmatch(dotted(node))
                if is_standard or (is_typed and _TYPED.fullmatch(dotted(node))):
                    # A bare `env("NAME")` may get its default from a scheme.
                    has_scheme = dotted(node) == "env" and b"Env()" not in source
                    is_needed = is_sure and not has_scheme
                    yield _called(
                        path, node, literals, is_standard=bool(is_standard), is_sure=is_needed
                    )


def _called(
    path: str, call: ast.Call, literals: Literals, *, is_standard: bool, is_sure: bool
) -> Input:
    name = string_of(literals.follow(argument(call, 0, "key"))) or ""
    default = argument(call, None if dotted(call) == "env" else 1, "default")
    is_required = is_sure and not is_standard and len(call.args) == 1
    required = False if default or is_standard else is_required or None
    return Input(name, path, call.lineno, required=required, default=literals.value(default))
