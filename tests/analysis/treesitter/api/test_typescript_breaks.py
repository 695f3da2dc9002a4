import json

import pytest

PACKAGE = {"package.json": '{"name": "m", "main": "index.ts"}'}
TILL = {"a.ts": "export class A {}\nexport interface I {}\n"}
AS_TYPE = "m.A is now exported as a type only"

# fmt: off
CODE = [
    ("export { A, I } from './a'", "export", "export type", AS_TYPE),
    ("export { A, I } from './a'", "A,", "type A,", AS_TYPE),
    ("export { A, I } from './a'", "I", "type I", ""),
    ("export * from './a'", "*", "type *", AS_TYPE),
    ("import { A } from './a'\nexport { A }", "import", "import type", AS_TYPE),
    ("export type { A } from './a'", "type ", "", ""),
    ("export class B {}", "class B", "interface B", "m.B is now an interface, not a class"),
    ("export class B {}", "class B", "abstract class B", "m.B is now `abstract`"),
    ("export class B { }", "{ }", "{ constructor(n: number) {} }",
     "m.B can no longer be constructed without arguments"),
    ("export class B { static f() {} }", "static ", "", "m.B.f now needs an instance"),
    ("export class B { f() {} }", "f()", "protected f()", "m.B.f is now `protected`"),
    ("export interface B { n: number }", "number", "string",
     "m.B now has the field `n` as `string`, not `number`"),
    ("export interface B { 'n': X }", "'n'", '"n"', ""),
    ("export type B = { n: X; o: X }", "n: X;", "", "m.B no longer has the public field `n`"),
    ("export interface B { type: 'x'; n?: X }", "n?: X", "",
     "(m.B no longer has the public field `n`)"),
    ("export interface B { type: 'x'; n: X }", "n: X", "",
     "m.B no longer has the public field `n`"),
    ("export interface B { o: X; n?: X }", "n?: X", "", "m.B no longer has the public field `n`"),
    ("export interface BOptions { type: 'x'; n?: X }", "n?: X", "",
     "m.BOptions no longer has the public field `n`"),
    ("export type B = { n: X }", "{ n: X }", "Other", ""),
    ("export type B = 'x' | 'y'", " | 'y'", "", "m.B no longer includes `'y'`"),
    ("export type B = 'x' | 'y'", "'x' | 'y'", "string", ""),
    ("interface C { n: X }\nexport interface B extends C {}", "n: X", "",
     "m.B no longer has the public field `n`"),
    ("export interface C { n: X }\nexport interface B extends C {}", " extends C", "",
     "m.B no longer inherits from `C`"),
    ("export interface B<T> {}", "<T>", "<T, U>",
     "m.B now has the type parameters `<T, U>`, not `<T>`"),
    ("export interface B<T> {}", "<T>", "<T, U = T>", ""),
    ("export interface B {\n/** Late.\n * @internal */\n'a:b': X\n}", "'a:b': X", "",
     "(m.B no longer has the public field `a:b`)"),
    ("export interface B {\no: X /** @internal */\nn: X\n}", "n: X", "",
     "m.B no longer has the public field `n`"),
    ("// Do not mark it @internal.\nexport function f() {}", "export function f() {}", "",
     "m.f was removed"),
    ("/** @experimental */\nexport function f() {}", "()", "(n: X)",
     "(m.f has a new required parameter, `n`)"),
    ("export class B { _f() {} }", "_f() {}", "", "(m.B._f was removed)"),
    ("export {\n/** @internal */\nA, I } from './a'", "/** @internal */\nA,", "",
     "(m.A is no longer exported by `m`)"),
]
EXPORTS = [
    ({"./a": "./a.ts"}, {}, "m/a is no longer exported by `m`"),
    ({"./a": "./a.ts"}, {"./a": None, "./*": "./*.ts"}, "m/a is no longer exported by `m`"),
    ({"./a": "./a.ts"}, {"./*": "./*.ts"}, ""),
    ({"./a": "./a.ts"}, {"./a": {"import": "./a.ts"}}, ""),
    ({"./internal": "./a.ts"}, {}, "(m/internal is no longer exported by `m`)"),
]
# fmt: on


@pytest.mark.parametrize(("source", "old", "new", "expected"), CODE)
def test_code(told, source, old, new, expected):
    files = PACKAGE | TILL | {"index.ts": f"{source}\n"}
    assert told(files, source, source.replace(old, new, 1)) == expected


@pytest.mark.parametrize(("old", "new", "expected"), EXPORTS)
def test_subpaths(told, old, new, expected):
    before, after = (json.dumps({"name": "m", "exports": {".": "./i.ts"} | e}) for e in (old, new))
    assert told(TILL | {"i.ts": "", "package.json": before}, before, after) == expected


@pytest.mark.parametrize(
    ("manifest", "around", "expected"),
    [
        ({"private": True}, {}, "(m.f was removed)"),
        ({"private": True}, {".github/ripplenote.yml": "analysis:\n  public_api: true\n"}, ""),
        ({"bin": "cli.js"}, {"README.md": "Run `npx m`."}, "(m.f was removed)"),
        ({"bin": "cli.js"}, {"README.md": "import { f } from 'm'"}, "m.f was removed"),
        ({"scripts": {"start": "node i.js"}}, {}, "(m.f was removed)"),
        ({"engines": {"vscode": "1"}}, {}, "(m.f was removed)"),
        ({}, {"action.yml": "name: M"}, "(m.f was removed)"),
    ],
)
def test_what_a_package_offers(told, manifest, around, expected):
    files = {"package.json": json.dumps({"name": "m", "main": "i.js"} | manifest)}
    source = "export function f() {}"
    assert told(files | around | {"i.js": source}, source, "") == expected


@pytest.mark.parametrize(
    ("short", "expected"),
    [("on?: boolean", ""), ("on: boolean", "m.f can no longer be called with `(Name, string)`")],
)
def test_optional_parameters_may_be_shared_among_overloads(told, short, expected):
    old = "export function f(name?: Name, text?: string): void"
    new = f"export function f(name: string, text?: string): void\nexport function f({short}): void"
    files = {"package.json": '{"name": "m", "types": "index.d.ts"}', "index.d.ts": old}

    assert told(files, old, new) == expected


@pytest.mark.parametrize(("kind", "is_break"), [("string", False), ("number", True)])
def test_an_overload_takes_over_only_calls_of_its_types(told, kind, is_break):
    old = "export function f(a: string, b?: number): void"
    new = f"export function f(a: {kind}): void\nexport function f(a: string, b: number): void"
    files = {"package.json": '{"name": "m", "types": "index.d.ts"}', "index.d.ts": old}

    assert bool(told(files, old, new)) is is_break


LOOSE = "f(a: any, b?: any) {}"
FORMS = ("f(a: string): void;", "f(a: string, b: number): void;", LOOSE)
GONE = "can no longer be called with `(string, number)`"


@pytest.mark.parametrize(
    ("source", "old", "new", "expected"),
    [
        (
            "".join(f"export function {f}\n" for f in FORMS),
            f"export function {FORMS[1]}",
            "",
            f"m.f {GONE}",
        ),
        (f"export class B {{ {' '.join(FORMS)} }}", FORMS[1], "", f"m.B.f {GONE}"),
        (f"export class B {{ {' '.join(FORMS)} }}", "b?: any", "b?: any, c?: any", ""),
        (f"export class B {{ {FORMS[0]} {LOOSE} }}", ", b?: any", "", ""),
        (
            f"export class B {{ static {FORMS[0]} static f(a: any) {{}} f(n?: X, o?: X) {{}} }}",
            ", o?: X",
            "",
            "m.B.f can no longer be called with `(X, X)`",
        ),
    ],
)
def test_the_implementation_of_overloads_is_not_one_of_them(told, source, old, new, expected):
    assert told(PACKAGE | {"index.ts": source}, old, new) == expected
