"""What only looks like a stale call, a whole list of callers or a change's own tests."""

import pytest

from ripplenote.writing.phrases import in_english

RATE = {"a.ts": "export function rate() { return 41 }\nexport function pay() { rate() }\n"}
RUST = {"Cargo.toml": '[package]\nname = "m"\n'}


def users(found):
    return [use.user.partition("::")[2] for use in found.uses]


@pytest.mark.parametrize(("package", "lines"), [("java.io", []), ("own", [2, 3])])
def test_a_librarys_class_may_replace_its_namesake(change, package, lines):
    user = "package app;\nimport {}.Failure;\nclass B {{ Object f() {{ return new Failure(); }} }}"
    before = {"own/Failure.java": "package own; public class Failure {}"}
    before["app/B.java"] = user.format("own")

    found = change(before, {"own/Failure.java": None, "app/B.java": user.format(package)})

    assert [call.line for call in found.stale_calls] == lines


@pytest.mark.parametrize(("script", "named"), [("rate()", []), ("other()", ["pay"])])
def test_a_caller_in_a_component_silences_those_that_were_read(edit, script, named):
    files = RATE | {"Cart.vue": f"<template>{{{{ {script} }}}}</template>"}

    assert users(edit(files, "a.ts", "41", "42")) == named


@pytest.mark.parametrize(("line", "named"), [("x.draw()", []), ("// x.draw()", ["page"])])
def test_a_call_on_a_value_of_unknown_type_silences_the_sure_one(edit, line, named):
    source = "class A { draw() { return 41 } }\nclass B { draw() {} }\nclass C { draw() {} }\n"
    source += f"function page() {{ new A().draw() }}\nfunction any(x) {{\n  {line}\n}}\n"

    assert users(edit({"a.js": source}, "a.js", "41", "42")) == named


def test_a_guessed_caller_in_the_diff_silences_the_sure_one(change):
    before = "class A {\n  own() { }\n}\nfunction add(x) { }\n"
    after = "class A {\n  vet() { }\n  own() { this.vet() }\n}\nfunction add(x) { x.vet() }\n"

    assert users(change({"a.js": before}, {"a.js": after})) == []


@pytest.mark.parametrize(("other", "named"), [("has", []), ("holds", ["B.f"])])
def test_the_callers_of_one_overload_are_not_given_to_another(edit, other, named):
    files = {
        "A.java": f"class A {{\n int has(char c) {{ return 41; }}\n int {other}(String s);\n}}",
        "B.java": 'class B { void f(A a) { a.has("x"); } }',
    }

    assert users(edit(files, "A.java", "41", "42")) == named


def test_a_project_of_tests_is_no_user(edit):
    files = RATE | {"smoke-test/run.ts": "import {rate} from '../a'\nfunction run() { rate() }"}

    assert users(edit(files, "a.ts", "41", "42")) == ["pay"]


@pytest.mark.parametrize(("text", "is_told"), [("rate: 1", False), ("rate()", True)])
def test_an_unreadable_file_matters_only_if_it_may_hold_a_call(edit, text, is_told):
    found = edit(RATE | {"b.ts": f"type T = {{ {text} @@ ]"}, "a.ts", "41", "42")

    assert any("b.ts" in warning for warning in found.warnings) is is_told


@pytest.mark.parametrize(("called", "is_named"), [("indent", False), ("usage", True)])
def test_go_tests_are_not_suggested_for_their_files_name_alone(edit, called, is_named):
    files = {
        "go.mod": "module m\n",
        "help.go": "package m\nfunc usage() int { return 41 }\nfunc indent() {}\n",
        "help_test.go": f"package m\nfunc TestIt(t *testing.T) {{ {called}() }}\n",
    }

    assert bool(edit(files, "help.go", "41", "42").near_test_commands) is is_named


@pytest.mark.parametrize(
    ("path", "old", "new", "detail"),
    [
        (
            "src/lib.rs",
            "struct A { x: u8 }",
            "struct A { pub x: u8 }",
            "now defines the public field `x`",
        ),
        ("src/lib.rs", "struct A;", "struct A;\nimpl Send for A {}", "new impl `Send`"),
        ("src/lib.rs", "struct A;", "#[cfg(x)]\nstruct A;", "new attribute `#[cfg]`"),
        ("A.java", "enum A { X, Y }", "enum A { X }", "no longer defines the variant `Y`"),
        ("A.java", "class A {}", "class A implements Cloneable {}", "new supertype `Cloneable`"),
    ],
)
def test_an_edited_type_is_told_in_its_languages_words(change, path, old, new, detail):
    found = in_english(change(RUST | {path: old}, {path: new}))

    assert [each for symbol in found.symbols for each in symbol.details] == [detail]


def test_a_rust_function_without_a_receiver_is_not_its_namesake_on_a_value(edit):
    source = "struct A;\nimpl A {\n fn build() -> u8 { 41 }\n}\nfn make() { A::build(); }\n"
    source += "fn other(b: ext::Builder) { b.build(); }\n"

    assert users(edit(RUST | {"src/lib.rs": source}, "src/lib.rs", "41", "42")) == ["make"]


def test_another_go_packages_test_is_not_near_for_being_the_only_one(edit):
    files = {
        "go.mod": "module m\n",
        "help.go": "package m\nfunc usage() int { return 41 }\nfunc Root() { usage() }\n",
        "gen/gen_test.go": 'package gen\nimport "m"\nfunc TestIt(t *testing.T) { m.Root() }\n',
    }

    found = edit(files, "help.go", "41", "42")

    assert found.test_commands
    assert not found.near_test_commands


def test_a_new_overload_takes_no_annotation_from_the_others(edit):
    files = {"A.java": "class A { @Override public int f() { return 1; } }"}

    found = edit(files, "A.java", "@Override", "private int f(int n) { return n; } @Override")

    assert [symbol.details for symbol in found.symbols] == [(), ()]
