"""A suggested command works as pasted, or there is none."""

import json

import pytest

from ripplenote.analysis.change import path_of
from ripplenote.analysis.languages import language_of
from ripplenote.analysis.ranges import snapshot_at


@pytest.fixture
def commands(repo, workspace):
    def find(files, *tests):
        head = snapshot_at(workspace(), repo.commit("Start", files))
        return [" ".join(c) for c in language_of(path_of(tests[0])).test_commands(head, tests)]

    return find


def package(**scripts):
    return json.dumps({"scripts": scripts})


VITEST = {"package.json": package(test="vitest run")}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (VITEST, "npm test -- web/a.test.ts"),
        (VITEST | {"pnpm-lock.yaml": ""}, "pnpm test web/a.test.ts"),
        (
            {"package.json": "\ufeff" + package(test="jest"), "yarn.lock": ""},
            "yarn test web/a.test.ts",
        ),
        ({"web/package.json": package(test="vitest")}, "npm --prefix web test -- --run a.test.ts"),
        (
            {"package.json": package(test="npm run lint && npm run unit", unit="TZ=UTC jest")},
            "npm run unit -- web/a.test.ts",
        ),
        (
            VITEST
            | {
                "web/package.json": package(test="vitest run"),
                "vitest.config.ts": "export default { test: { projects: ['web'] } }",
            },
            "npm test -- web/a.test.ts",
        ),
        (VITEST | {"vite.config.ts": "export default { test: { exclude: ['web/**'] } }"}, None),
        (
            VITEST | {"vite.config.ts": "export default { test: { include: ['x/*.{js,ts}'] } }"},
            None,
        ),
        (VITEST | {"web/package.json": package(test="karma start")}, None),
        (VITEST | {"web/a.test.ts": "import { test } from '@playwright/test'"}, None),
        ({"package.json": package(test="tsc && mocha dist")}, None),
        ({"package.json": package(test="jest --watch")}, None),
        ({"package.json": "{"}, None),
        ({"package.json": package(test="bun test src/")}, None),
        ({"package.json": package(test="mocha --recursive 'api/**/*.ts'")}, None),
        ({"package.json": package(test="jest -t slow")}, None),
        ({"package.json": package(test="vitest run --dir=api")}, None),
        ({"package.json": package(test="mocha -r api/setup.js")}, "npm test -- web/a.test.ts"),
        (
            {"package.json": package(test="vitest run api", unit="vitest run ./web")},
            "npm run unit -- web/a.test.ts",
        ),
        (
            {"package.json": package(test="npm run unit", unit="jest --ci", spec="bun test")},
            "npm run unit -- web/a.test.ts",
        ),
    ],
)
def test_javascript_goes_through_the_script_that_collects_the_file(commands, files, expected):
    found = commands({"web/a.test.ts": ""} | files, "web/a.test.ts::adds")
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("header", "flags"),
    [
        ("", ""),
        ("//go:build integration", "-tags integration "),
        ("//go:build db && slow && !windows\r", "-tags db,slow "),
        ("// +build linux,e2e darwin", "-tags e2e "),
        ("//go:build !race && go1.21", ""),
        ("//go:build windows", None),
        ("//go:build ignore", None),
    ],
)
def test_go_gets_the_fewest_tags_that_build_the_file(commands, header, flags):
    files = {"go.mod": "module m\n", "a/a_test.go": f"{header}\n\npackage a\n"}
    expected = [] if flags is None else [f"go test {flags}./a -run ^(TestA)$"]
    assert commands(files, "a/a_test.go::TestA") == expected


def test_testmain_is_not_a_test(edit):
    files = {
        "go.mod": "module m\n",
        "a.go": "package a\nfunc F() int { return 1 }\n",
        "a_test.go": "package a\nfunc TestMain(m *testing.M) { F() }\nfunc TestMainMenu() { F() }",
    }
    assert edit(files, "a.go", "1", "2").tests == ("a_test.go::TestMainMenu",)


CARGO = '[package]\nname = "till"\n[features]\ndefault = ["std"]\nstd = []\njson = []\n'
TEST = "#[test]\nfn adds() {}"


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({"tests/a.rs": f'#[cfg(feature = "std")]\n{TEST}'}, "--test a"),
        (
            {"tests/a.rs": f'#![cfg(all(unix, feature = "json"))]\n{TEST}'},
            "--test a --features json",
        ),
        (
            {"tests/all/main.rs": '#[cfg(feature = "json")]\nmod a;', "tests/all/a.rs": TEST},
            "--test all --features json",
        ),
        (
            {
                "Cargo.toml": CARGO + '[[test]]\nname = "a"\nrequired-features = ["json"]',
                "tests/a.rs": TEST,
            },
            "--test a --features json",
        ),
        ({"src/lib.rs": "mod a;", "src/a.rs": TEST}, "--lib"),
        ({"tests/a.rs": f"#[ignore]\n{TEST}"}, None),
        ({"tests/a.rs": f"#[cfg(windows)]\n{TEST}"}, None),
        ({"tests/a.rs": f'#[cfg(not(feature = "std"))]\n{TEST}'}, None),
    ],
)
def test_cargo_gets_the_target_and_the_features_that_the_test_needs(commands, files, flags):
    found = commands({"Cargo.toml": CARGO, "src/lib.rs": ""} | files, f"{[*files][-1]}::adds")
    assert found == ([f"cargo test -p till {flags} -- adds"] if flags else [])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"core/pom.xml": "<project/>"}, "mvn test -f core/pom.xml -Dtest=ATest"),
        (
            {"core/pom.xml": "<project/>", "pom.xml": "<module>core</module>", "mvnw": ""},
            "./mvnw test -pl core -am -Dsurefire.failIfNoSpecifiedTests=false -Dtest=ATest",
        ),
        ({"core/build.gradle": "", "gradlew": ""}, "./gradlew -p core test --tests ATest"),
        ({"core/build.gradle": "android {\n}"}, None),
        ({"core/pom.xml": "", "core/src/test/java/ATest.java": "abstract class ATest {}"}, None),
    ],
)
def test_java_goes_through_the_build_that_holds_the_class(commands, files, expected):
    path = "core/src/test/java/ATest.java"
    found = commands({path: "class ATest {}"} | files, f"{path}::ATest.adds")
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize(("folder", "is_named"), [("", True), ("other/", False)])
def test_a_file_named_after_the_module_counts_only_in_its_package(edit, folder, is_named):
    files = {
        "Cargo.toml": CARGO,
        "other/Cargo.toml": CARGO.replace("till", "other"),
        "src/lib.rs": "mod prices;",
        "src/prices.rs": "pub struct A;\nimpl Drop for A { fn drop(&mut self) { log(41) } }",
        f"{folder}tests/prices.rs": TEST,
    }
    assert bool(edit(files, "src/prices.rs", "41", "42").tests) == is_named


@pytest.mark.parametrize(
    "source",
    [
        "Deno.test('adds', () => {})",
        "const test = Deno.test",
        "import { it } from 'jsr:@std/testing/bdd'",
    ],
)
def test_a_test_for_deno_is_not_handed_to_another_runner(commands, source):
    files = VITEST | {"web/a.test.ts": source}
    assert commands(files, "web/a.test.ts::adds") == []
