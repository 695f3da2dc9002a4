import pytest

CARGO = '[package]\nname = "m"\n'
SEAL = "mod p { pub trait S {} pub struct K; }"

# fmt: off
CODE = [
    ("#[macro_export]\nmacro_rules! a { () => {} }\nfn f() {}", "#[macro_export]\n", "",
     "m::a! is no longer public"),
    ("mod i {\n#[macro_export]\nmacro_rules! a { () => {} }\n}",
     "#[macro_export]\nmacro_rules! a { () => {} }", "", "m::a! was removed"),
    ("macro_rules! a { () => {} }", "macro_rules! a { () => {} }", "", ""),
    ("pub mod a {} fn f() {}", "pub mod a {}", "", "m::a was removed"),
    ("pub enum E { A { x: u8, y: u8 } }", ", y: u8", "",
     "m::E no longer has the public field `A.y`"),
    ("pub enum E { A(u8) }", "u8", "u8, u8",
     "m::E has a new field, `A.1`, which breaks existing literals"),
    ("pub enum E { #[non_exhaustive] A(u8) }", "u8", "u8, u8", ""),
    ("pub enum E { A }", "A", "A(u8)", "m::E now has `A` as a tuple variant, not a unit variant"),
    ("pub enum E { A }", "A", "A, B",
     "m::E has a new variant, `B`, that exhaustive matches must add"),
    ("#[non_exhaustive] pub enum E { A }", "A", "B, A", ""),
    ("pub enum E { A, #[doc(hidden)] More }", "A", "A, B", ""),
    ("pub enum E { A = 1, B = 5 }", "5", "6", "m::E now numbers `B` as 6, not 5"),
    ("pub enum E { A }", "pub", "#[non_exhaustive] pub", "m::E is now `#[non_exhaustive]`"),
    ("pub enum E { A }", "enum E { A }", "struct E;", "m::E is now a struct, not an enum"),
    ("pub struct S { pub a: u8 }", "u8", "u8, b: u8",
     "m::S has a new field, `b`, which breaks existing literals"),
    ("pub struct S { a: u8 }", "u8", "u8, pub b: u8", ""),
    ("pub struct S(pub u8);", "pub u8", "u8", "m::S no longer has the public field `0`"),
    ("pub struct S { pub a: u8 }", "u8", "Option<u8>",
     "m::S now has the field `a` as `Option<u8>`, not `u8`"),
    ("pub type N = u8; pub struct S { pub a: u8 }", "a: u8", "a: N", ""),
    ("#[repr(C)] pub struct S(u8);", "#[repr(C)]", "", "m::S is no longer `#[repr(C)]`"),
    ("pub struct S<A>(A);", "<A>", "<A, B>",
     "m::S now has the type parameters `<A, B>`, not `<A>`"),
    ("pub struct S<A>(A);", "<A>", "<A, B = u8>", ""),
    ("pub trait T {}", "T", "T<A>", "m::T is now `T<A>`, not `T`"),
    ("#[derive(Clone, Debug)] pub struct S;", "Clone, ", "", "m::S no longer implements `Clone`"),
    ("#[derive(Clone)] pub struct S;", "#[derive(Clone)]", "impl Clone for S {}", ""),
    ("#[derive(Clone)] pub struct S;", "#[derive(Clone)]", "cloned!(S);", ""),
    ("#[derive(Debug)] pub struct S;", "Debug", "derive_more::Debug", ""),
    ("#[cfg_attr(test, derive(Eq))] pub struct S;", "#[cfg_attr(test, derive(Eq))]", "", ""),
    ("pub struct S; impl Into<u8> for S {}", "Into<u8> for S", "From<S> for u8", ""),
    ("pub struct S; trait T {} impl T for S {}", "impl T for S {}", "", ""),
    ("pub fn f() {}", "fn", "unsafe fn", "m::f is now `unsafe`"),
    ("pub unsafe fn f() {}", "unsafe ", "", ""),
    ("pub const fn f() {}", "const ", "", "m::f is no longer `const`"),
    ("pub fn f() -> u8 { 1 }", "-> u8", "", "m::f no longer returns `u8`"),
    ("pub fn f(a: &String) {}", "String", "str", ""),
    ("pub fn f(a: &str) {}", "&str", "String", "m::f now takes `a` as `String`, not `&str`"),
    ("pub struct S; impl S { pub fn f(&self) {} }", "&self", "", "m::S::f no longer takes `&self`"),
    ("pub struct S; impl S { pub fn f(&self) {} }", "&self", "&mut self",
     "m::S::f now takes `&mut self`, not `&self`"),
    ("pub struct S; impl S { pub fn f(&mut self) {} }", "&mut ", "&", ""),
    ("pub struct S; impl S { pub fn f(self) {} }", "self", "mut self", ""),
    ("pub trait T { fn f(&self) {} }", " {} ", "; ",
     "m::T::f must now be written by every implementation"),
    ("pub trait T { type A; }", "type A;", "", "m::T no longer has the associated type `A`"),
    ("pub trait T { }", "{ }", "{ const A: u8; }",
     "m::T has a new associated item, `A`, that implementations must add"),
    ("pub trait T {}", "T", "T: Clone", "m::T now requires `Clone` of its implementations"),
    ("pub trait T: Copy {}", "Copy", "Copy + Clone", ""),
    ("pub trait T: Clone {}", ": Clone", "", "m::T no longer has the supertrait `Clone`"),
    (SEAL + "pub trait T: p::S { }", "{ }", "{ fn f(); }", ""),
    (SEAL + "pub trait T { fn k(k: p::K); }", "p::K);", "p::K); fn f();", ""),
    ("pub trait T { #[doc(hidden)] type A; }", "A;", "A; fn f();", ""),
    ("pub fn f() {}", "pub", "#[doc(hidden)] pub", "m::f is now hidden from the public API"),
    ("pub fn f() {}", "pub", "#[doc(hidden)] #[deprecated] pub", ""),
    ("pub fn f() {}", "pub fn f() {}", "// Not #[doc(hidden)].\npub fn f() { g() }", ""),
    ("mod i { pub trait T {} } pub use i::T as _;", "T as _", "*", ""),
    ("pub struct S; #[doc(hidden)] impl S { pub fn f() {} }", "pub fn f() {}", "",
     "(m::S::f was removed)"),
    ("#[doc(hidden)] pub mod a { pub fn f() {} }", "pub fn f() {}", "", "(m::a::f was removed)"),
    ("mod a { #[doc(hidden)] pub mod b {} } pub use a::b;", "pub use a::b;", "",
     "(m::b was removed)"),
    ("mod a { pub fn f() {} } #[doc(hidden)] pub use a::*;", "()", "(n: u8)",
     "(m::f has a new required parameter, `n`)"),
    ('#[cfg(feature = "unstable-x")] pub fn f() {}', "()", "(n: u8)",
     "(m::f has a new required parameter, `n`)"),
    ('#[cfg(any(test, feature = "nightly"))] pub fn f() {}', "pub ", "",
     "(m::f is no longer public)"),
    ('#[cfg(any(test, feature = "std"))] pub fn f() {}', "pub ", "", "m::f is no longer public"),
    ('#[cfg(all(unix, feature = "_x"))] pub fn f() {}', "pub ", "", "(m::f is no longer public)"),
    ("pub fn f() -> impl Future {}", "fn f() -> impl Future", "async fn f()", ""),
    ("pub async fn f() {}", "async ", "", "m::f is no longer async"),
    ("pub trait T: Clone {}", ": Clone", " where Self: Clone", ""),
    ("pub enum E { #[non_exhaustive] A, B = 1 }", "1", "2", ""),
    ("pub struct S { pub a: u8 }", " { pub a: u8 }", "(pub u8);",
     "m::S is now a tuple struct, not a struct with named fields"),
    ("#[proc_macro] pub fn f() {}", "#[proc_macro] pub fn f() {}", "", "m::f was removed"),
    ("#[proc_macro_derive(D)] pub fn f() {}", "fn f", "fn g", ""),
]
FEATURES = [
    ('a = []\nb = []', "b = []", "", "m no longer has the feature `b`"),
    ('default = ["a"]\na = []', '["a"]', "[]", "m no longer enables the feature `a` by default"),
    ('default = ["a"]\na = []\nall = ["a"]', 'default = ["a"]', 'default = ["all"]', ""),
    ('unstable-x = []', "unstable-x = []", "", "(m no longer has the feature `unstable-x`)"),
    ('[dependencies]\nx = { optional = true }', "true", "false", "m no longer has the feature `x`"),
    ('a = ["dep:x"]\n[dependencies]\nx = { optional = true }', "x", "y", ""),
]
# fmt: on


@pytest.mark.parametrize(("source", "old", "new", "expected"), CODE)
def test_code(told, source, old, new, expected):
    assert told({"Cargo.toml": CARGO, "src/lib.rs": source}, old, new) == expected


@pytest.mark.parametrize(("features", "old", "new", "expected"), FEATURES)
def test_features(told, features, old, new, expected):
    files = {"Cargo.toml": f"{CARGO}[features]\n{features}\n", "src/lib.rs": ""}
    assert told(files, old, new) == expected


def test_an_impl_in_another_file(told):
    files = {
        "Cargo.toml": CARGO,
        "src/lib.rs": "mod a;\npub struct S;",
        "src/a.rs": "use crate::S;\nimpl Default for S {}\n",
    }
    assert told(files, "impl Default for S {}", "") == "m::S no longer implements `Default`"


@pytest.mark.parametrize(
    ("around", "is_offered"),
    [
        ({"Cargo.toml": f"{CARGO}publish = false\n"}, False),
        ({"src/main.rs": "", "README.md": "Run `cargo install m`."}, False),
        ({"src/main.rs": "", "README.md": "Or `cargo add m`."}, True),
        ({"README.md": "A library."}, True),
    ],
)
def test_what_a_crate_offers(told, around, is_offered):
    found = told({"Cargo.toml": CARGO, "src/lib.rs": "pub fn f() {}"} | around, "pub fn f() {}", "")
    assert found == ("m::f was removed" if is_offered else "(m::f was removed)")
