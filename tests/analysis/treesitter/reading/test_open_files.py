"""A file that is read only in part gives the same answers as one that is read whole."""

import pytest

from ripplenote.analysis.languages import language_of
from ripplenote.analysis.pipeline import analyse
from ripplenote.analysis.treesitter.reading import open_files, outline
from ripplenote.analysis.treesitter.reading.reader import Reader

SOURCES = {
    "aliases.ts": """
        import { total as sum } from "./cart"
        import pay from "./payment"
        import * as here from "."
        const { round: cut } = Math
        class Cart extends Basket {
          constructor() { super(1) }
          static make() { return new this() }
          get size() { return 1 }
        }
        function run(cart: Cart) {
          const again = sum, bound = cart.save.bind(cart)
          return [again(1).toFixed(2), bound(), pay(cut), here(), (pay || sum)()]
        }
        export { run }
    """,
    "common.js": """
        const parent = require("..")
        require("debug")("app")
        module.exports = { show: () => <Page.Body onLoad={parent} />, start: () => parent() }
    """,
    "lib.rs": """
        use crate::cart::total as sum;
        struct Cart(u32);
        impl Cart {
            getters!();
            fn new() -> Self { Self(sum(1)) }
            fn show(&self) { println!("{}", format!("{}", Self::new().size(LIMIT))); }
        }
    """,
    "cart.go": """
        package cart
        import money "example.com/shop/prices"
        func Run(c *Cart) int {
            save := c.Save
            save()
            return money.Round(Config{Port: limit}.Port)
        }
    """,
    "Cart.java": """
        import static shop.Prices.round;
        class Cart extends Basket {
          Cart() { this(1); }
          Cart(int size) { super(size); }
          void run(List<Item> items) { items.forEach(Item::save); round(LIMIT).print(); }
        }
    """,
}


def both_ways(path, text):
    language = language_of(path)
    return language.facts(path, text.encode()), language.facts(path, text.encode(), True)


def assert_same(part, whole):
    assert {word: part.uses_of(word) for word in whole.uses} == whole.uses
    assert part.all_uses() == whole.uses
    for name, symbol in whole.symbols.items():
        for key in symbol.__match_args__:
            assert getattr(part.symbols[name], key) == getattr(symbol, key)


@pytest.mark.parametrize("path", SOURCES)
def test_a_word_is_found_under_every_name_that_stands_for_it(path):
    part, whole = both_ways(path, SOURCES[path])
    assert len(whole.uses) > 3 and not whole.problem
    assert_same(part, whole)


def test_a_file_whose_tree_was_dropped_is_read_again(monkeypatch):
    monkeypatch.setattr(open_files, "_MAX_BYTES", 0)
    part, whole = both_ways("dropped.ts", SOURCES["aliases.ts"])
    both_ways("later.ts", "export const one = 1")
    assert_same(part, whole)


def test_the_end_of_a_long_chain_is_found():
    part, _ = both_ways("chain.ts", "start()" + ".step()" * 400 + ".finish()")
    assert [use.line for use in part.uses_of("finish")] == [1]
    assert not part.problem


def test_only_what_is_asked_for_is_read(monkeypatch):
    read = []
    use, symbol = Reader.use, Reader.symbol
    monkeypatch.setattr(Reader, "use", lambda *given: read.append(given[3]) or use(*given))
    monkeypatch.setattr(Reader, "symbol", lambda *given: read.append(given[1]) or symbol(*given))
    source = b"package a\nfunc One() { first() }\nfunc Two() { second() }\n"
    facts = language_of("asked.go").facts("asked.go", source)
    assert facts.symbols["Two"].signatures and facts.uses_of("first")
    assert read == ["Two", ("name", "first", "")]


def test_only_the_definitions_that_changed_are_read(edit, monkeypatch):
    read, hashed = [], outline._Outliner._code_hash
    monkeypatch.setattr(
        outline._Outliner, "_code_hash", lambda *given: read.append(given[1]) or hashed(*given)
    )
    source = "export class Cart {\n  a() { return 1 }\n  b() { return 2 }\n  c() { return 3 }\n}\n"
    found = edit({"cart.ts": source}, "cart.ts", "return 2", "return 4")
    assert [item.id for item in found.symbols if not item.through_member] == ["cart.ts::Cart.b"]
    assert "Cart.b" in read and not {"Cart.a", "Cart.c"} & {*read}


def test_a_definition_outlives_its_tree(monkeypatch):
    monkeypatch.setattr(open_files, "_MAX_BYTES", 0)
    found = language_of("a.go").outline("a.go", b"package a\n\n// Adds.\nfunc Sum(n int) {}\n")
    both_ways("later.ts", "export const two = 2")
    assert (found.definitions[1].signature, found.definitions[1].doc) == (
        "func Sum(n int)",
        "Adds.",
    )


def test_what_one_run_read_is_not_read_by_the_next(repo, workspace, monkeypatch):
    prices = "export const tax = () => 1\nexport const fee = () => 2\n"
    cart = "import { tax, fee } from './prices'\nexport const a = () => tax(), b = () => fee()\n"
    base = repo.commit("Start", {"prices.ts": prices, "cart.ts": cart})
    head = repo.commit("Tax", {"prices.ts": prices.replace("1", "3")})
    later = repo.commit("Fee", {"prices.ts": prices.replace("2", "4")})
    first = analyse(workspace(), base, head)
    monkeypatch.setattr(open_files, "_SHELF", open_files._Shelf())
    assert analyse(workspace(), base, head) == first
    assert not any(entry.readers for entry in open_files._SHELF.entries.values())
    assert [item.id for item in analyse(workspace(), base, later).impact] == ["cart.ts::b"]


def test_an_api_that_is_too_deep_to_compare_is_not_passed_in_silence(change):
    source = f"export function f() {{ return {'(' * 3000}g(){')' * 3000} }}\n"
    before = {"package.json": '{"name": "m", "main": "i.ts"}', "i.ts": source}

    found = change(before, {"i.ts": source.replace("f()", "f(a: number)")})

    assert "The API of `i.ts` was not compared: it is nested too deeply." in found.warnings
