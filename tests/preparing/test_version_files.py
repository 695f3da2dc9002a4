"""In each file, `@@` is a version that must move. Any other 1.0.0 must stay."""

import codecs

import pytest

PYTHON = {
    "pyproject.toml": """# version = "1.0.0"
[tool.other]
version = "1.0.0"
[project]
name = "My_Shop"
version   =  '@@'  # 1.0.0
dependencies = ["till==1.0.0"]
""",
    "src/my_shop/__init__.py": '__version__: str = "@@"\nAPI = "1.0.0"\n',
    "src/my_shop/_vendor/six.py": '__version__ = "1.0.0"\n',
    "src/my_shop/proto/__init__.py": 'VERSION = "1.0.0"\n',
    "tests/__init__.py": '__version__ = "1.0.0"\n',
    "package.json": '{"private": true, "version": "0.3.0"}',
    "uv.lock": """[[package]]
name = "my-shop"
version = "@@"
source = { editable = "." }

[[package]]
name = "till"
version = "1.0.0"
source = { registry = "r" }
""",
}
DYNAMIC = {
    "pyproject.toml": '[project]\nname = "a"\n[tool.hatch.version]\npath = "b/meta.py"\n',
    "b/meta.py": '__version__ = "@@"\n',
}
POETRY = {"pyproject.toml": '[tool.poetry]\nname = "a"\nversion = "@@"\n'}
SETUPTOOLS = {"setup.cfg": "[metadata]\nversion = @@\n[other]\nversion = 1.0.0\n"}
FROM_THE_TAG = {"package.json": '{"version": "0.0.0-development"}'}
NODE = {
    "package.json": '{\n\t"engines": {"version": "1.0.0"},\n\t"version": "@@"\n}',
    "package-lock.json": '{"version": "@@", "packages": {"": {"version": "@@"},'
    ' "node_modules/a": {"version": "1.0.0"}}}',
}
MEMBER = {
    "package.json": '{"private": true}',
    "packages/a/package.json": '{"version": "@@"}',
    "packages/b/package.json": '{"version": "3.0.0"}',
    "examples/c/package.json": '{"version": "1.0.0"}',
    "package-lock.json": '{"packages": {"packages/a": {"version": "@@"}}}',
}
SIBLINGS = {
    "package.json": '{"private": true, "workspaces": ["./packages/*"]}',
    "packages/a/package.json": '{"name": "a", "version": "@@"}',
    "packages/b/package.json": '{"dependencies": {"a": "^@@", "c": "1.0.0"}}',
    "packages/c/package.json": '{"devDependencies": {"a": "@@"}, "peerDependencies": {"a": ">=1"}}',
    "packages/d/package.json": '{"dependencies": {"a": "^0.9.0"}}',
    "packages/d/demo/package.json": '{"dependencies": {"a": "1.0.0"}}',
    "package-lock.json": '{"packages": {"packages/a": {"version": "@@"},'
    ' "packages/b": {"dependencies": {"a": "^@@"}}}}',
}
PNPM = {
    **{path: SIBLINGS[path] for path in ("package.json", "packages/a/package.json")},
    "packages/b/package.json": '{"dependencies": {"a": "^1.0.0"}}',
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
}
RUST = {
    "Cargo.toml": """[workspace.package]
version = "@@"
[workspace.dependencies]
a = { path = "a", version = "=@@" }
c = { version = "1.0.0" }
""",
    "a/Cargo.toml": '[package]\nname = "a"\nversion.workspace = true\n',
    "b/Cargo.toml": '[package]\nname = "b"\nversion = "1.0.0"\n',
    "Cargo.lock": """version = 4
[[package]]
name = "a"
version = "@@"
[[package]]
name = "a"
version = "1.0.0"
source = "registry"
[[package]]
name = "b"
version = "1.0.0"
""",
}
IN_STEP = {
    "Cargo.toml": """[package]
name = "a"
version = "@@"
[dependencies]
b = { path = "b", version = "=@@" }
c = { path = "c", version = "1.0.0" }
""",
    "b/Cargo.toml": '[package]\nname = "b"\nversion = "@@"\n',
    "c/Cargo.toml": '[package]\nname = "c"\nversion = "1.0.0"\n',
}
NAMED = {
    ".github/ripplenote.yml": "release: {version_files: [README.md, 'Chart.yaml:app: {version}']}",
    "README.md": "Use shop@v@@, not 11.0.0 or 1.0.0.1. It is @@.\n",
    "Chart.yaml": "version: 1.0.0\napp: @@\n",
}


def at(files, version):
    return {path: text.replace("@@", version) for path, text in files.items()}


@pytest.mark.parametrize(
    "files",
    [
        *(PYTHON, DYNAMIC, POETRY, SETUPTOOLS, FROM_THE_TAG),
        *(NODE, MEMBER, SIBLINGS, PNPM, RUST, IN_STEP, NAMED),
    ],
)
def test_only_the_packages_own_version_moves(start, prepare, files):
    start(at(files, "1.0.0"))

    changed = prepare()

    assert b"1.1.0" in changed.pop("CHANGELOG.md")
    assert changed == {p: t.encode() for p, t in at(files, "1.1.0").items() if "@@" in files[p]}


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")],
)
def test_a_file_keeps_its_encoding_and_line_ends(start, prepare, mark, encoding):
    def saved(version):
        return mark + f'{{\r\n"author": "Zoë",\r\n"version": "{version}"}}'.encode(encoding)

    start({"package.json": saved("1.0.0")})

    assert prepare()["package.json"] == saved("1.1.0")


def test_a_prerelease_is_spelled_as_each_tool_needs(start, prepare):
    start(at({**PYTHON, **NODE}, "1.0.0"))

    assert b'"2.0.0-rc1"' in prepare("2.0.0rc1")["package.json"]
    changed = prepare("2.0.0-rc.2")
    assert b'"2.0.0rc2"' in changed["uv.lock"]
    assert b"'2.0.0-rc.2'" in changed["pyproject.toml"]
