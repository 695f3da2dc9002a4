"""What a file is for, judged by its path."""

import re
from functools import lru_cache

from ripplenote.analysis.change import Role
from ripplenote.git.tree import Tree
from ripplenote.regex import Regex
from ripplenote.text import decode

# Named in a summary, but neither parsed nor sent to a model.
MECHANICAL: frozenset[Role] = frozenset({"lock", "generated", "vendored"})

_CODE = (
    r"\.(py[iwx]?|pxd|[cm]?[jt]sx?|vue|svelte|astro|go|rs|java|kts?|scala|groovy|clj[sc]?|rb|php"
    r"|c|h|cc|cpp|cxx|hh|hpp|cs|fs|swift|mm?|dart|exs?|erl|hs|ml|lua|pl|pm|r|jl|zig|nim|sol)$"
)
PYTHON_MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py")
_IS_CODE = Regex(_CODE, re.IGNORECASE)
# Below these, folder names are package names: `com/example/` holds no examples.
_SOURCE_SET = Regex(r"(/src/main/(?:java|kotlin|scala|groovy)/).*/")


# Rules see a path with a slash before it, as a search finds `/` much faster than `(^|/)`.
def _folder(names: str) -> str:
    return rf"/({names})/"


def _file(names: str) -> str:
    return rf"/({names})$"


def _outer_folder(names: str) -> str:
    """At the top of the repository, or of one project in a monorepo."""
    return rf"^/((packages|crates|apps|libs|services|projects|modules)/[^/]+/)?({names})/"


_BENCHMARK = Regex(
    _folder(r"([\w-]+[_-])?bench(es|marks?)?|jmh")
    + r"|^/(perf(ormance|[_-]\w+)?|profiling)/|\wBenchmarks?\.java$|\.bench\.\w+$"
)
_PROSE = r"(\.(md|mdx|markdown|rst|txt|adoc))?"
_PATTERNS: tuple[tuple[Role, tuple[str, ...]], ...] = (
    (
        "vendored",
        (
            _folder(r"_?vendor(ed)?|third[_-]?party|node_modules|site-packages|\.yarn|\.venv"),
            # Deeper down, `venv` can be a package of the project's own.
            r"^/venv/|/venv/((lib|lib64|bin|scripts|include)/|pyvenv\.cfg$)",
        ),
    ),
    (
        "lock",
        (
            r"\.(lock|lockb|lockfile)$",
            _file(r"(package-lock|npm-shrinkwrap|packages\.lock)\.json|pnpm-lock\.yaml"),
            _file(r"go(\.work)?\.sum|pylock(\.[^/]+)?\.toml|package\.resolved|[^/]*\.lock\.hcl"),
        ),
    ),
    (
        "generated",
        (
            r"[.-]min\.(m?js|css)$|\.(m?js|css|ts)\.map$|\.bundle\.js$|\.(snap|ambr|pyc)$",
            r"_pb2(_grpc)?\.pyi?$|\.pb(\.gw)?\.(go|cc|h)$|_pb\.(js|ts|d\.ts)$",
            r"[._]generated\.\w+$|[._]gen\.(go|ts)$|/zz_generated[^/]*$",
            _folder(r"_{0,2}generated_{0,2}|generated-sources|__snapshots__|[^/]+\.egg-info"),
            _outer_folder("dist"),
            _file(r"(gradlew|mvnw)(\.bat|\.cmd)?"),
        ),
    ),
    (
        "ci",
        (
            r"^/\.(github/(workflows|actions)|circleci|buildkite|ci|woodpecker)/",
            r"^/(\.gitlab-ci|\.travis|\.?appveyor|azure-pipelines|\.drone|\.?codecov)\.ya?ml$",
            r"^/\.github/(dependabot|release|labeler)\.ya?ml$",
            _file(r"jenkinsfile|\.pre-commit-config\.yaml"),
        ),
    ),
    (
        "test",
        (
            _folder(r"tests|__tests__|__mocks__|testdata|test[_-]data|e2e|cypress|__fixtures__"),
            _folder(r"src/(it|\w*test|testfixtures)/(java|kotlin|scala|groovy|resources)"),
            _folder(r"src/test|(unit|integration|functional)[_-]?tests"),
            _outer_folder("test|testing|specs?|benches"),
            r"/test/(?!.*\.py$)",  # `django/test/` is library code.
            _file(r"test_[^/]*\.py|[^/]*_tests?\.(py|go|rs)|conftest\.py|tests\.(py|rs)"),
            r"\.(test|spec|test-d|cy)\.[cm]?[jt]sx?$|_(spec|test)\.rb$",
        ),
    ),
    (
        "changelog",
        (
            _file(rf"(change_?log|changes|history|news|release[-_]?notes|releases){_PROSE}"),
            _outer_folder(r"changelog(\.d)?|\.changeset|newsfragments|releasenotes"),
            r"^/(changes|news)/[^/]+\.(md|rst|txt)$",
            r"^/(changes|news)/[^/]+\.(feature|bugfix|doc|removal|misc|breaking|deprecation)$",
        ),
    ),
    (
        "translation",
        (
            r"\.(po|pot|mo|xlf|xliff|arb|ftl|strings)$",
            r"/(locales?|i18n|l10n|translations?|lang)/.*\.(json|ya?ml|properties|toml|xml)$",
            # Translated manuals: `docs/de/`, `docs/zh-hant/`.
            r"/docs?/(ar|az|bn|cs|da|de|el|em|es|fa|fi|fr|he|hi|hu|id|it|ja|ko|nl|pl|pt|ro|ru"
            r"|sv|th|tr|uk|ur|vi|yo|zh)([-_][a-z]{2,4})?/",
        ),
    ),
    (
        "build",
        (
            _file(r"pyproject\.toml|setup\.(py|cfg)|manifest\.in|tox\.ini|noxfile\.py|pipfile"),
            _file(r"[^/]*(requirements|constraints)[^/]*\.(txt|in)|requirements/[^/]+\.(txt|in)"),
            _file(
                r"package\.json|pnpm-workspace\.yaml|[jt]sconfig[^/]*\.json|(hatch|pdm)_build.py"
            ),
            _file(
                r"(vite|vitest|rollup|rolldown|webpack|babel|jest|tsup|tsdown|eslint|prettier|"
                r"postcss|tailwind|playwright)(\.[\w-]+)?\.config\.[^/]+"
            ),
            _file(r"go\.(mod|work)|cargo\.toml|pom\.xml|[^/]+\.gradle(\.kts)?|gradle\.properties"),
            _file(r"(docker|container)file(\.(?!py$)[^/]+)?|[^/]+\.dockerfile|\.dockerignore"),
            _file(r"(docker-)?compose[^/]*\.ya?ml|makefile|justfile|cmakelists\.txt|meson\.build"),
            _file(r"gemfile|composer\.json|(?<!src/)build\.rs|[^/]+\.(bazel|bzl|csproj|gemspec)"),
        ),
    ),
    (
        "example",
        (
            _folder(r"_?examples|docs?_src"),
            _outer_folder("example|samples?|demos?|playground|tutorials?|cookbook"),
        ),
    ),
    (
        "docs",
        (_outer_folder("docs?|documentation|website|man"), r"^/(packages|apps)/docs(-v?\d+)?/"),
    ),
    ("script", (_outer_folder("scripts?|tools|bin|hack|bench|benchmarks?|xtask|ci"),)),
)
_NOT_CODE: tuple[tuple[Role, tuple[str, ...]], ...] = (
    (
        "docs",
        (
            r"\.(md|mdx|markdown|rst|adoc|txt)$",
            _file(r"(readme|licen[sc]e|copying|notice|authors|contributors|citation)([.-][^/]*)?"),
            r"^/\.github/(issue|pull_request|discussion)_template/",
        ),
    ),
    (
        "asset",
        (r"\.(png|jpe?g|gif|svg|ico|webp|avif|bmp|pdf|woff2?|[ot]tf|eot|mp[34]|wav|zip|gz|jar)$",),
    ),
    ("script", (r"\.(sh|bash|zsh|ps1|bat|cmd)$",)),
    (
        "config",
        (
            r"\.(ya?ml|toml|json[c5]?|ini|cfg|conf|properties|xml|env|tf|tfvars)$",
            _file(r"\.[^/]+|codeowners|py\.typed|procfile"),
        ),
    ),
)
_RULES = [(role, Regex("|".join(patterns))) for role, patterns in _PATTERNS]
_OTHER_RULES = [(role, Regex("|".join(patterns))) for role, patterns in _NOT_CODE]


def is_the_product(folder: str, tree: Tree) -> bool:
    """Whether a top folder with a name such as `demo` or `tools` is the project's own code."""
    named = re.compile(rf"""\bname\s*=\s*["']?{re.escape(folder)}["']?\s*[,)\n]""", re.I)
    if any(named.search(decode(tree.read(name) or b"") + "\n") for name in PYTHON_MANIFESTS):
        return f"{folder}/__init__.py" in tree.blobs
    others = (path for path in tree.blobs if _IS_CODE.search(path) and role_of(path) == "source")
    return folder in ("demo", "example", "sample") and not any(others)


@lru_cache(maxsize=1 << 15)
def role_of(path: str) -> Role:
    name = _as_searched(path).lower()
    rules = _RULES if _IS_CODE.search(name) else _RULES + _OTHER_RULES
    return next((role for role, pattern in rules if pattern.search(name)), "source")


def is_code(path: str) -> bool:
    return bool(_IS_CODE.search(path))


def is_benchmark(path: str) -> bool:
    return bool(_BENCHMARK.search(_as_searched(path)))


def _as_searched(path: str) -> str:
    return _SOURCE_SET.sub(r"\1", f"/{path}")


def is_inline_test(symbol: str) -> bool:
    """Rust keeps its unit tests, and their helpers, in a module of the file that they test."""
    return ".rs::tests." in symbol or ".rs::test." in symbol
