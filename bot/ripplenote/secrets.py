"""Finds credentials in text and replaces them. Line numbers stay as they are."""

import re
from collections.abc import Iterable

MARK = "[REDACTED]"
_SHORTEST_KNOWN = 8  # Shorter values, such as the `x` that a local server takes, are just words.

_TOKENS = re.compile(
    r"""(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))(?:
      gh[pousr]_[A-Za-z0-9_]{20,} | github_pat_\w{20,} | gl(?:pat|ptt|rt|dt)-[\w-]{16,}
    | sk-(?:proj|ant|svcacct|admin|or)-[\w-]{16,} | sk-(?=[\w-]{0,80}[A-Z0-9])[\w-]{20,}
    | sk-[a-z]{32,} | [sr]k_(?:live|test)_[A-Za-z0-9]{16,} | whsec_[A-Za-z0-9+/=]{20,}
    | (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16} | AIza[\w-]{30,} | ya29\.[\w-]{20,} | GOCSPX-[\w-]{20,}
    | xox[a-z]-[A-Za-z0-9-]{10,} | xapp-\d-[A-Za-z0-9-]{10,}
    | (?:hf|npm|gsk|r8|dop_v1|shpat|shpss|lin_api)_[A-Za-z0-9]{30,} | xai-[A-Za-z0-9]{30,}
    | pypi-Ag[\w-]{30,} | dckr_pat_[\w-]{20,} | hv[sb]\.[\w-]{24,} | ATATT[\w=-]{30,}
    | SG\.[\w-]{16,}\.[\w-]{16,} | AGE-SECRET-KEY-1[A-Z0-9]{40,}
    | eyJ[\w-]{8,1000}+\.eyJ[\w-]{8,}\.[\w-]*
    )""",
    re.VERBOSE | re.ASCII,
)
_IN_URLS = re.compile(
    r"""(://[^\s/:@'"]{0,200}:)(?![$<{%*\[])[^\s/'"]{1,300}(?=@[\w\[])
    | (hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/)[\w/-]{20,}
    | ([?&]sig=)[\w%+/=]{20,}""",
    re.VERBOSE,
)
_AUTHORIZATION = re.compile(r"\b((?:Bearer|Basic|[Tt]oken) )(?=[\w.~+/-]{0,80}\d)[\w.~+/=-]{20,}")
_ASSIGNMENT = re.compile(
    r"""(?P<name>(?:passw(?:or)?d|passphrase|_pwd|_pass|secret|token|credentials?|_auth
          |(?:api|access|secret|private|account|signing|encryption|auth|master)[_-]?key(?:_base)?)
        \\?["']?\]?(?:[ \t]*:[ \t]*(?:str|string|bytes))?[ \t]*(?::=|=>|[:=>])[ \t]*)
      (?:(?P<quote>[bru]?\\?["'`])(?P<quoted>[^\s"'`\\]{6,500})(?=\\?["'`])
        |(?P<bare>[\w+/=@#!%^*~.-]{6,500})(?=[ \t]*(?:$|[;&<#"'])))""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_PLACEHOLDER = re.compile(r"^[$<{%\[]|^[A-Z]+(?:_[A-Z0-9]+)+$|^https?://|^[\^~>=v]*\d+\.\d+\.")
_CODE_WORD = re.compile(
    r"(?i:(?:new|old)?(?:passw(?:or)?d|passphrase|secret)\d?|string|number|boolean|object|unknown|"
    r"undefined|required|optional|inherit|bytearray|(?:uint|bytes)\d+)"
)
_NAME = re.compile(r"[A-Za-z_][\w.-]*|\d+|[\W_]+")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_KEY_BLOCK = re.compile(
    r"(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)"
    r"((?:(?!-----(?:BEGIN|END) ).){0,20000}+)",
    re.DOTALL,
)
_KEY_LINE = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{16,}")
_KEY_TAIL = re.compile(r"(?<!\\)[A-Za-z0-9][A-Za-z0-9+/=]{3,15}(?=(?:\\[nr]|[^\w\]]){0,40}\Z)")
# A hunk can start in the middle of a key, with no header in sight.
_KEY_ROWS = re.compile(
    r"""(?:^[ \t"'+-]{0,40}[A-Za-z0-9+/]{64,76}(?:\\n)?["', +]*$\n?){2,}""", re.M
)
_KEY_FILES = re.compile(
    r"""(?:^|/)(?:
      \.env(?:[._-][^/]*|rc)? | \.envs?/.* | \.(?:ssh|gnupg|aws)/.*
    | [^/]*\.(?:env|pem|key|p8|p12|pfx|pkcs12|jks|keystore|ppk|kdbx|keytab|ovpn|gpg|tfvars)
    | [^/]*\.(?:tfstate(?:\.backup)?|tfvars\.json|(?:pem|key)\.(?:bak|old|orig|txt))
    | id_(?:rsa|dsa|ecdsa|ed25519)(?:[._-][^/]*)? | ssh_host_\w+_key
    | [._]netrc | \.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|boto)
    | \.docker/config\.json | \.kube/config | kubeconfig | \.vault[_-]pass[^/]* | \.dev\.vars
    | credentials | \.?(?:credentials|secrets?)\.(?:json|ya?ml|toml|ini|txt|properties)
    | (?:client_secret|service[_-]?account)[^/]*\.json
    )\Z""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def is_key_file(path: str) -> bool:
    """Whether files of this name hold credentials, whatever their content looks like."""
    return bool(_KEY_FILES.search(path))


def redact(text: str, known: Iterable[str] = ()) -> str:
    """`known` holds values that are secret whatever they look like."""
    for secret in sorted(known, key=len, reverse=True):
        if len(secret) >= _SHORTEST_KNOWN:
            text = text.replace(secret, MARK + "\n" * secret.count("\n"))
    text = _KEY_BLOCK.sub(_blank_key_block, text)
    text = _KEY_ROWS.sub(_blank_key_rows, text)
    text = _TOKENS.sub(MARK, text)
    text = _IN_URLS.sub(lambda found: (found[1] or found[2] or found[3]) + MARK, text)
    text = _AUTHORIZATION.sub(rf"\1{MARK}", text)
    return _ASSIGNMENT.sub(_blank_assignment, text)


def _blank_key_block(found: re.Match[str]) -> str:
    header, body = found.groups()
    if found.string.startswith("-----END", found.end()):
        return header + _KEY_TAIL.sub(MARK, _blank_runs(body))
    # With no footer this may be code that only mentions the header.
    return header + _blank_runs(body, spare_names=True)


def _blank_key_rows(found: re.Match[str]) -> str:
    rows = found.group()
    return rows if rows.lower() == rows else _blank_runs(rows)  # Lower case: a list of hashes.


def _blank_runs(text: str, *, spare_names: bool = False) -> str:
    def blank(run: re.Match[str]) -> str:
        if spare_names and _is_name(run.group()):
            return run.group()
        starts_line = run.start() == 0 or text[run.start() - 1] == "\n"
        return "+" * (starts_line and run.group().startswith("+")) + MARK

    return _KEY_LINE.sub(blank, text)


def _blank_assignment(found: re.Match[str]) -> str:
    name, value = found["name"], found["quoted"] or found["bare"]
    if _PLACEHOLDER.search(value):
        return found.group()
    # People choose words for passwords; a word beside `token` or `key` is usually a name.
    is_password = re.search("(?i)pass|pwd|secret", name) and (
        found["quoted"] or _is_literal(name, value)
    )
    if not is_password and (_is_name(value) or len(found["bare"] or "") in range(1, 8)):
        return found.group()
    return f"{name}{found['quote'] or ''}{MARK}"


def _is_literal(name: str, value: str) -> bool:
    """Whether a value with no quotes is one from a shell or a settings file, and not code."""
    if _CODE_WORD.fullmatch(value):
        return False
    if name.isupper() and name.endswith("="):
        return not value.isupper()
    is_one_case = value.islower() or value.isupper()
    in_yaml = name.rstrip().endswith(":") and is_one_case
    return not re.search("[_.]", value) and bool(in_yaml or re.search(r"[A-Za-z]\d+$", value))


def _is_name(value: str) -> bool:
    """Whether `value` reads as an identifier or a number, and not as something random."""
    words = _WORD.findall(value)
    numbers = [word for word in words if word.isdigit()]
    is_wordy = len(words) * 10 <= len(value) * 3 + 10 and all(len(word) < 20 for word in words)
    is_plain = not numbers or value.isdigit() or (len(numbers) == 1 and len(numbers[0]) < 4)
    return bool(_NAME.fullmatch(value)) and is_wordy and is_plain
