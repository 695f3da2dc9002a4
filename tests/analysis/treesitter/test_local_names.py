"""Declaring a local name is no use of the definition that it hides."""

import pytest

MANIFESTS = {"go.mod": "module m\n", "Cargo.toml": '[package]\nname = "m"\n'}
# By file: a definition of `key`, and a function around `BODY`.
FILES = {
    "a.go": ("package m\n", "func key() {}\n", "func f() {\nBODY\n}\n"),
    "src/lib.rs": ("", "fn key() {}\n", "fn f() {\nBODY\n}\n"),
    "a.ts": ("", "function key() {}\n", "export function f() {\nBODY\n}\n"),
    "A.java": ("", "class key {}\n", "class A { void f() {\nBODY\n} }\n"),
}
LOCALS = {
    "a.go": [
        "key := 1; print(key)",
        "n, key := g(); print(n, key)",
        "var key int; print(key)",
        "var n, key = g(); print(n, key)",
        "const key = 1",
        "for _, key := range all { print(key) }",
        "for key := 0; key < 3; key++ { }",
        "if key := g(); key { }",
        "select { case key := <-ch: print(key) }",
        "switch key := v.(type) { case int: print(key) }",
        "g(func(key int) (n int) { return key })",
        "type key struct{}",
        "type t struct{ key int }",
        "key: for { break key }",
    ],
    "src/lib.rs": [
        "let key = 1; g(key);",
        "let (n, mut key) = g(); h(key);",
        "for key in all { g(key); }",
        "if let Some(key) = g() { h(key); }",
        "while let Some(key) = g() { h(key); }",
        "match g() { Some(key) if key > 0 => h(key), key @ 1 => h(key), _ => () }",
        "let P { key, .. } = g(); h(key);",
        "g(|key| key);",
    ],
    "a.ts": [
        "const key = 1; g(key)",
        "const { a: [key] } = g(); h(key)",
        "for (const key of all) g(key)",
        "for (const key in all) g(key)",
        "try { } catch (key) { g(key) }",
        "g(key => key, (...key) => key)",
        "if (a) { var key = 1 } g(key)",
        "g(function key() { key() })",
    ],
    "A.java": [
        "String key = g(); key.trim();",
        "for (String key : all) key.trim();",
        "try (Reader key = g()) { key.read(); } catch (Error key) { key.getCause(); }",
        "if (o instanceof String key) key.trim();",
        "g(key -> key.trim(), (key, n) -> key.trim());",
    ],
}


@pytest.fixture
def stale(edit):
    def find(path, body):
        start, definition, user = FILES[path]
        source = start + definition + user.replace("BODY", body)
        return edit(MANIFESTS | {path: source}, path, definition, "").stale_calls

    return find


@pytest.mark.parametrize(("path", "body"), [(p, b) for p, each in LOCALS.items() for b in each])
def test_a_local_namesake_is_not_left_behind(stale, path, body):
    assert stale(path, body) == ()


@pytest.mark.parametrize("body", ["key := key; print(key)", "for _, n = range key { }", "key = g"])
def test_a_use_beside_a_declaration_still_is(stale, body):
    assert stale("a.go", body)


@pytest.mark.parametrize(("body", "count"), [("case RED: break;", 0), ("default: g(RED);", 1)])
def test_a_case_label_may_belong_to_an_enum(edit, body, count):
    constant = "static final int RED = 1;"
    source = f"class A {{\n{constant}\nvoid f(Colour c) {{ switch (c) {{ {body} }} }}\n}}\n"

    assert len(edit({"A.java": source}, "A.java", constant, "").stale_calls) == count
