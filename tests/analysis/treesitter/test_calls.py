def test_typescript_modules(calls):
    assert calls(
        {
            "tsconfig.json": '{"extends": "./base", /* a comment */}',
            "base.json": '{"compilerOptions": {"paths": {"@/*": ["./app/*"]}}}',
            "packages/ui/package.json": '{"name": "@shop/ui", "exports": {".": "./dist/index.js"}}',
            "packages/ui/src/index.ts": "export { default as Button, one as two } from './b'",
            "packages/ui/src/b.tsx": """
                export default function Base() { return <b /> }
                export const one = () => 1
                """,
            "app/util/index.ts": "export * from './deep'",
            "app/util/deep.ts": "export function deep() {}\nexport function shadowed() {}",
            "app/page.tsx": """
                import { Button, two } from '@shop/ui'
                import { deep as far, shadowed } from '@/util'
                export const Page = memo((shadowed) => <Button a={two(far(shadowed()))} />)
                async function late() { const { deep } = await import('./util'); deep() }
                """,
        }
    ) == {
        "Page -> packages/ui/src/b.tsx::Base",
        "Page -> packages/ui/src/b.tsx::one",
        "Page -> app/util/deep.ts::deep",
        "late -> app/util/deep.ts::deep",
    }


def test_commonjs(calls):
    assert calls(
        {
            "a.js": "function one() {}\nmodule.exports = { uno: one, two() {} }",
            "b.js": "exports.three = function () {}",
            "c.js": """
                module.exports = Shop
                function Shop() {}
                Shop.prototype.open = function () { this.light() }
                Shop.prototype.light = function () {}
                """,
            "main.js": """
                const { uno, two } = require('./a'), b = require('./b'), Store = require('./c')
                function main() { uno(); two(); b.three(); Store() }
                """,
        }
    ) == {
        "main -> a.js::one",
        "main -> a.js::two",
        "main -> b.js::three",
        "main -> c.js::Shop",
        "Shop.open -> c.js::Shop.light",
    }


def test_typescript_receivers_and_guesses(calls):
    assert calls(
        {
            "a.ts": """
                class Base { constructor() {} weigh() {} }
                class Cart extends Base { empty = () => this.weigh() }
                class Other { weigh() {} rare() {} }
                async function load(): Promise<Cart[]> { return [new Cart()] }
                async function typed() { for (const cart of await load()) cart.empty() }
                function untyped(thing, text: string) { thing.rare(); text.weigh() }
                """
        }
    ) == {
        "Cart.empty -> a.ts::Base.weigh",
        "load -> a.ts::Base.constructor",
        "typed -> a.ts::load",
        "typed -> a.ts::Cart.empty",
        "untyped -> a.ts::Other.rare?",
    }


def test_go_packages_embedding_and_interfaces(calls):
    assert calls(
        {
            "go.mod": "module example.com/shop/v2\n",
            "store/types.go": """
                package store
                type Saver interface{ Save() }
                type base struct{}
                type Disk struct{ *base }
                func Open() (*Disk, error) { return nil, nil }
                """,
            "store/methods.go": "package store\nfunc (b *base) Save() {}\n",
            "main.go": """
                package main
                import db "example.com/shop/v2/store"
                func direct() { d, _ := db.Open(); d.Save() }
                func through(s db.Saver) { s.Save() }
                func hidden(direct func()) { direct() }
                """,
        }
    ) == {
        "direct -> store/types.go::Open",
        "direct -> store/methods.go::base.Save",
        "through -> store/types.go::Saver.Save",
        "through -> store/methods.go::base.Save",
    }


def test_rust_modules_impls_and_macros(calls):
    assert calls(
        {
            "Cargo.toml": '[package]\nname = "shop"\n',
            "src/lib.rs": """
                mod cart;
                mod parse;
                use self::{cart::Cart as Basket, parse::parse};
                fn run() -> Option<()> { let b = Basket::new()?; println!("{}", b.size()); parse() }
                #[cfg(test)]
                mod tests { use super::*; #[test] fn works() { run(); } }
                """,
            "src/parse.rs": "pub fn parse() {}",
            "src/cart/mod.rs": """
                mod more;
                pub struct Cart { size: u8 }
                impl Cart { pub fn new() -> Option<Self> { None } }
                """,
            "src/cart/more.rs": "impl super::Cart { pub fn size(&self) -> u8 { self.size } }",
        }
    ) == {
        "run -> src/cart/mod.rs::Cart.new",
        "run -> src/cart/more.rs::Cart.size",
        "run -> src/parse.rs::parse",
        "tests.works -> src/lib.rs::run",
    }


def test_java_packages_inheritance_and_static_imports(calls):
    assert calls(
        {
            "a/Base.java": "package a; public class Base { public Base(int x) {} void log() {} }",
            "a/Util.java": "package a; public class Util { public static Base make() {} }",
            "b/Base.java": "package b; class Base { void log() {} }",
            "c/App.java": """
                package c;
                import a.*;
                import static a.Util.make;
                class App extends Base {
                    App() { super(1); }
                    void one() { var log = make(); log.log(); }
                    void two(List<b.Base> all) { all.forEach(each -> each.log()); run(this::one); }
                }
                """,
        }
    ) == {
        "App.constructor -> a/Base.java::Base.constructor",
        "App.one -> a/Util.java::Util.make",
        "App.one -> a/Base.java::Base.log",
        "App.two -> b/Base.java::Base.log",
        "App.two -> c/App.java::App.one",
    }


def test_a_constant_reaches_its_readers(edit):
    files = {"a.go": "package a\nconst limit = 1\nfunc Read() int { return limit }\n"}
    assert [item.id for item in edit(files, "a.go", "= 1", "= 2").impact] == ["a.go::Read"]


def test_rust_tests_made_by_a_macro_and_calls_through_a_trait(edit):
    source = """
        fn one() -> u8 { 1 }
        fn two() -> u8 { 1 }
        impl Iterator for Walk { fn next(&mut self) { two(); } }
        #[cfg(test)]
        mod tests { use super::*; case!(small, one()); }
        """
    change = edit({"src/lib.rs": source}, "src/lib.rs", "{ 1 }", "{ 2 }")
    assert change.tests == ("src/lib.rs::tests.small",)
    assert [item.role for item in change.impact] == ["source", "test"]
    assert not change.untested


def test_a_go_call_with_type_arguments_and_one_argument_is_no_conversion(calls):
    source = """
        package m
        type Box[T any] []T
        func (b Box[T]) Size() int { return 0 }
        func Wrap[T any](x T) Box[T] { return nil }
        func made() { b := Wrap[int](1); b.Size() }
        func cast(x []int) { b := Box[int](x); b.Size() }
        """
    found = calls({"go.mod": "module m\n", "a.go": source})

    assert {"made -> a.go::Wrap", "made -> a.go::Box.Size", "cast -> a.go::Box.Size"} <= found
