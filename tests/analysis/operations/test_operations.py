import pytest

from ripplenote.analysis.areas import area_of
from ripplenote.analysis.operations.owners import CodeOwners
from ripplenote.analysis.roles import role_of
from ripplenote.writing.phrases import in_english

ROLES = {
    "source": "src/_pytest/main.py django/test/client.py src/click/testing.py shop/history.py "
    "src/main/java/com/example/App.java src/main/java/a/test/B.java shop/tools/a.py",
    "test": "tests/a.py a/test_b.py a/b_test.go a/b.spec.tsx a/__tests__/b.js "
    "x/src/test/java/A.java crates/a/tests/b.rs testing/a.py a/testdata/b.json",
    "lock": "uv.lock Cargo.lock go.sum web/package-lock.json pnpm-lock.yaml gradle.lockfile",
    "generated": "a.min.js a_pb2.py a.pb.go dist/index.js zz_generated.deepcopy.go gradlew",
    "vendored": "vendor/a/b.go pip/_vendor/six.py node_modules/a/index.js",
    "build": "pyproject.toml requirements/dev.txt go.mod Cargo.toml pom.xml api/Dockerfile",
    "docs": "README.md docs/conf.py LICENSE docs/en/index.md",
    "changelog": "CHANGES.rst changelog/12.bugfix.rst docs/en/release-notes.md",
    "translation": "docs/de/index.md a/locale/de/django.po web/locales/fr.json",
    "ci": ".github/workflows/ci.yml .pre-commit-config.yaml",
}


@pytest.mark.parametrize("role", ROLES)
def test_roles(role):
    paths = ROLES[role].split()
    assert {path: role_of(path) for path in paths} == dict.fromkeys(paths, role)


def test_areas():
    paths = ["a.py", "src/shop/a.py", "src/shop/auth/x/a.py", "tests/unit/a.py"]
    assert list(map(area_of, paths)) == ["./", "src/shop/", "src/shop/auth/", "tests/"]


@pytest.mark.parametrize(
    ("path", "template"),
    [
        (
            "pyproject.toml",
            '[project]\nname = "a"\ndependencies = ["Flask_Login[x]{}; os_name==\'a\'"]',
        ),
        ("pyproject.toml", '[tool.poetry.dependencies]\nflask-login = {{version = "{}"}}'),
        ("requirements.txt", "-r other.txt\n# note\nflask.login {} \\\n  --hash=sha256:1"),
        ("setup.cfg", "[options]\ninstall_requires =\n  flask-login{}"),
        ("setup.py", "setup(install_requires=['flask-login{}'])"),
        ("Pipfile", '[packages]\nflask-login = "{}"'),
    ],
)
def test_a_new_version(change, path, template):
    found = change({path: template.format(">=1,<2")}, {path: template.format("==2.1")})
    assert [(d.name, d.old, d.new, d.development) for d in found.dependencies] == [
        ("flask-login", ">=1,<2", "2.1", False)
    ]


def test_requirements_as_pip_takes_them(change):
    lines = [
        *("--index-url https://example.invalid/simple", "-e .", ".[test]", "./wheels/a.whl"),
        *("git+https://user:secret@example.invalid/a.git#egg=a", "# off==1 \\", "plain  # why"),
        *("old (>=1.0)", "long>=1,\\", "  <2", "marked==3 ; python_version < '3.12' --hash=a:1"),
    ]
    found = change({}, {"requirements.txt": "\n".join(lines)})
    versions = {item.name: item.new for item in found.dependencies}
    assert versions == {"plain": "", "old": ">=1.0", "long": ">=1,<2", "marked": "3"}
    assert not found.warnings


@pytest.mark.parametrize(("odd", "changed"), [("odd>=1.*", ["a"]), ("odd>=1", [])])
def test_an_invalid_requirement_matters_only_when_it_changes(change, odd, changed):
    found = change({"requirements.txt": "a==1\nodd>=1.*"}, {"requirements.txt": f"a==2\n{odd}"})
    assert [item.name for item in found.dependencies] == changed
    assert any("could not be parsed" in warning for warning in found.warnings) == (not changed)


@pytest.mark.parametrize(
    "script",
    [
        "needs = ['a>=1']\nsetup(install_requires=needs)",
        "a = 'a>=1'\nsetup(install_requires=['b'] + [*[a]])",
        "needs = ['b']\nif old:\n    needs.append('a>=1')\nsetup(install_requires=needs)",
        "needs = ['b']\nneeds = needs + ['a>=1']\nsetup(install_requires=needs)",
        "more = {}\nmore['x'] = ['a>=1']\nmore['all'] = sum(more.values(), [])\n"
        "setup(extras_require=more)",
        "given = dict(install_requires=['a>=1', *read('b.txt')])\nsetup(**given)",
    ],
)
def test_setup_py_is_read_through_its_variables(change, script):
    found = change({"setup.py": script}, {"setup.py": script.replace(">=1", ">=2")})
    assert [(d.name, d.old, d.new) for d in found.dependencies] == [("a", ">=1", ">=2")]
    assert not found.warnings


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("setup.py", "setup(install_requires=['a'])", "setup(install_requires=[pick('a')])"),
        (
            "setup.py",
            "v = 1\nsetup(install_requires=['a', f'b=={v}'])",
            "v = 2\nsetup(install_requires=[f'b=={v}'])",
        ),
        ("requirements.txt", "a==1", "-e git+https://example.invalid/a.git#egg=a"),
        ("requirements.txt", "-r base.txt", "a==1"),
    ],
)
def test_nothing_is_said_of_a_manifest_that_is_partly_understood(change, path, old, new):
    found = change({path: old}, {path: new})
    assert not found.dependencies
    assert found.warnings == (f"`{path}` could not be parsed, so its dependencies are unknown.",)


@pytest.mark.parametrize(("rest", "development"), [("", True), ("a==1", False), ("-e .", False)])
def test_requirements_that_leave_out_the_packages_own_are_for_development(
    change, rest, development
):
    before = {"setup.py": "setup(install_requires=['a'])", "requirements.txt": f"b==1\n{rest}"}
    found = change(before, {"requirements.txt": f"b==2\n{rest}"})
    assert [(d.name, d.development) for d in found.dependencies] == [("b", development)]


def test_added_removed_and_merely_moved(change):
    before = {"requirements.txt": "kept>=1,<2\ngone\n"}
    manifest = """
        [project]
        dependencies = ["kept <2, >=1", "private @ https://user:secret@example.invalid/a.zip"]
        [dependency-groups]
        test = ["pytest", {include-group = "other"}]
    """
    found = change(before, {"requirements.txt": None, "pyproject.toml": manifest})
    assert [(d.name, d.old, d.new, d.development) for d in found.dependencies] == [
        ("gone", "", None, False),
        ("private", None, "from a URL", False),
        ("pytest", None, "", True),
    ]


def test_a_lock_file_tells_of_direct_dependencies(change):
    lock = '[[package]]\nname = "a"\nversion = "{0}"\n\n[[package]]\nname = "b"\nversion = "{0}"\n'
    before = {"pyproject.toml": '[project]\ndependencies = ["a"]', "uv.lock": lock.format(1)}
    found = change(before, {"uv.lock": lock.format(2)})
    assert [(item.name, item.old, item.new) for item in found.dependencies] == [("a", "1", "2")]


def test_a_broken_manifest_removes_nothing(change):
    found = change({"pyproject.toml": '[project]\ndependencies = ["a"]'}, {"pyproject.toml": "[p"})
    assert found.dependencies == ()
    assert "`pyproject.toml` could not be parsed" in found.warnings[0]


MIGRATIONS = {
    "shop/migrations/0002_lock.py": """
        class Migration(migrations.Migration):
            operations = [
                migrations.AddField(model_name="users", name="locked", field=None),
                migrations.RenameField("users", "a", "b"),
                migrations.RunSQL("DROP TABLE old"),
            ]
    """,
    "alembic/versions/1f_lock.py": """
        def upgrade():
            op.add_column("users", sa.Column("locked", sa.Date()))
            with op.batch_alter_table("users") as batch:
                batch.alter_column("a", new_column_name="b")
            op.drop_table("old")
        def downgrade():
            op.drop_column("users", "locked")
    """,
    "db/migrations/002.sql": """
        -- drop table nothing;
        ALTER TABLE "users" ADD COLUMN IF NOT EXISTS locked numeric(4, 2) DEFAULT ';',
          RENAME COLUMN a TO b;
        drop table if exists old;
        -- +goose Down
        CREATE TABLE old (id int);
    """,
}


@pytest.mark.parametrize("path", MIGRATIONS)
def test_migrations(change, path):
    found = change({}, {path: MIGRATIONS[path], "shop/migrations/__init__.py": ""})
    [migration] = in_english(found).migrations
    assert migration.operations == (
        "adds the column `users.locked`",
        "renames the column `users.a` to `b`",
        "drops the table `old`",
    )


RULES = """# Everyone
*          @all
*.js       @web  dev@example.invalid # Inline.
/docs/*    @docs
apps/      @org/apps
/apps/free
**/logs    @logs
my\\ dir/   @spaces
/[id]/     @brackets
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_codeowners_as_people_save_it(encoding, line_end):
    warnings = []
    data = RULES.replace("\n", line_end).encode(encoding)
    owners = CodeOwners({"docs/CODEOWNERS": data}.get, warnings)
    expected = {
        "a.py": ("@all",),
        "x/a.js": ("@web", "dev@example.invalid"),
        "docs/a.md": ("@docs",),
        "docs/deep/a.md": ("@all",),
        "x/apps/a.py": ("@org/apps",),
        "apps/free/a.py": (),
        "a/b/logs/c": ("@logs",),
        "my dir/a": ("@spaces",),
        "[id]/a": ("@brackets",),
    }
    assert {path: owners.of([path]) for path in expected} == expected
    assert warnings == []


def test_a_bad_codeowners_line_is_named():
    warnings = []
    owners = CodeOwners({"CODEOWNERS": b"* @all\n*.py nobody\n"}.get, warnings)
    assert owners.of(["a.py"]) == ("@all",)
    assert warnings[0].startswith("Line 2 of `CODEOWNERS`")


def test_components_reached_and_their_owners(change):
    before = {
        ".github/CODEOWNERS": "/libs/ @core\n/services/api/ @api\n/services/idle/ @idle\n",
        "libs/money/pyproject.toml": '[project]\nname = "acme-money"',
        "libs/money/money/__init__.py": "def add(): a()",
        "services/api/Dockerfile": "FROM scratch",
        "services/api/main.py": "from money import add\ndef run(): add()",
        "services/idle/Dockerfile": "FROM scratch",
    }
    found = change(before, {"libs/money/money/__init__.py": "def add(): b()"}, callers=True)
    assert [(item.name, item.folder, item.owners) for item in found.components] == [
        ("acme-money", "libs/money/", ("@core",)),
        ("api", "services/api/", ("@api",)),
    ]
    assert found.owners == ("@core", "@api")
    assert [item.name for item in found.components if item.is_user] == ["api"]


def test_a_component_that_only_calls_an_interface_is_no_user(change):
    plugin = "package b;\nimport a.Codec;\nclass Zip implements Codec { public void run() { %s } }"
    before = {
        "core/pom.xml": "<project/>",
        "core/src/main/java/a/Codec.java": "package a;\npublic interface Codec { void run(); }",
        "core/src/main/java/a/Main.java": "package a;\nclass Main {void go(Codec c) { c.run(); }}",
        "zip/pom.xml": "<project/>",
        "zip/src/main/java/b/Zip.java": plugin % "",
    }
    found = change(before, {"zip/src/main/java/b/Zip.java": plugin % "pack();"}, callers=True)
    assert {item.name: item.is_user for item in found.components} == {"core": False, "zip": False}


@pytest.mark.parametrize(
    ("manifest", "text", "name"),
    [
        (
            "pom.xml",
            "<project><artifactId>till</artifactId><parent><artifactId>oss</artifactId></parent>"
            "<dependencies><dependency><artifactId>junit</artifactId></dependency></dependencies>"
            "</project>",
            "till",
        ),
        ("pom.xml", "<project><artifactId>${name}</artifactId></project>", "part"),
        ("pom.xml", "<project><artifactId>till", "part"),
        ("package.json", '{"author": {"name": "Ann"}, "name": "till"}', "till"),
        ("package.json", '{"author": {"name": "Ann"}, "scripts": {}}', "part"),
        ("setup.py", "fast = Extension(name='_fast')\nsetup(name='till')", "till"),
        ("setup.py", "setup(name=NAME, author=Person(name='Ann'))", "part"),
        ("setup.cfg", "[tool]\nname = lint\n[metadata]\nname = till", "till"),
        ("setup.cfg", "[tool]\nname = lint", "part"),
        ("Cargo.toml", '[[bin]]\nname = "run"\n[package]\nname = "till"', "till"),
        ("go.mod", "module example.com/till/v2 // The till.\n", "till"),
        ("go.mod", 'module "example.com/till"\r\n', "till"),
        pytest.param("go.mod", f"module {'a' * 100_000}/till x\n", "till", id="long module"),
    ],
)
def test_a_component_goes_by_its_own_name(change, manifest, text, name):
    found = change({f"part/{manifest}": text, "part/a.py": "a = 1"}, {"part/a.py": "a = 2"})
    assert [item.name for item in found.components] == [name]


@pytest.mark.parametrize(
    ("name", "text"), [("setup.py", ""), ("package.json", '{"type": "module"}')]
)
def test_a_file_that_only_has_a_manifests_name_makes_no_component(change, name, text):
    before = {"shop/__init__.py": "", f"shop/{name}": text, "shop/a.py": "a = 1"}
    assert change(before, {"shop/a.py": "a = 2"}).components == ()
