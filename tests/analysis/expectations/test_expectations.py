import textwrap

import pytest

from ripplenote.writing import clashes

PY, TS, GO, RUST = "tests/test_a.py", "src/a.test.ts", "a_test.go", "src/lib.rs"
JAVA = "src/test/java/ATest.java"
FRAMES = {
    PY: "import pytest\n\n\ndef test_it():\n{}\n",
    TS: "test('it', async () => {{\n{}\n}})\n",
    GO: "package a\n\nfunc TestIt(t *testing.T) {{\n{}\n}}\n",
    RUST: "#[cfg(test)]\nmod tests {{\n  #[test]\n  fn it() {{\n{}\n  }}\n}}\n",
    JAVA: "class ATest {{\n  @Test\n  void it() {{\n{}\n  }}\n}}\n",
}


def sides(text):
    """`«old|new»` marks what changes."""
    start, *edits = textwrap.dedent(text).split("«")
    pieces = [(*edit.partition("»")[0].split("|"), edit.partition("»")[2]) for edit in edits]
    return [start + "".join(piece[n] + piece[2] for piece in pieces) for n in (0, 1)]


@pytest.fixture
def edit(change):
    def make(path, text, encode=str.encode):
        return change(*({path: encode(side)} for side in sides(text)))

    return make


def framed(path, body):
    return FRAMES[path].format(textwrap.indent(body, "    "))


def pairs(found):
    return [(each.before, each.after) for each in found.expectations]


@pytest.mark.parametrize(
    ("path", "body", "before", "after"),
    [
        (PY, "assert total([1]) == «1|100»", "1", "100"),
        (PY, "assert «'é'|'è'» == name('é')", "'é'", "'è'"),
        (PY, "assert port() «is None|== 80»", "None", "80"),
        (PY, "assert «|not »ready()", "True", "False"),
        (PY, "assert '«no|none»' in page() and ok", "'no'", "'none'"),
        (PY, "assert code() == Status.«OK|CREATED»", "Status.OK", "Status.CREATED"),
        (PY, "assert f() == [\n  1,  # one\n«|  2,\n»]", "[1]", "[1, 2]"),
        (PY, "expected = «1|2»\ngot = f()\nassert got == expected", "1", "2"),
        (PY, "with pytest.raises(«KeyError|OSError»):\n  f()", "KeyError", "OSError"),
        (PY, "with pytest.raises(E, match='«a|b»'):\n  f()", "'a'", "'b'"),
        (PY, "self.assertEqual(f(), Money(«1|2»), 'why')", "Money(1)", "Money(2)"),
        (PY, "self.assert«True|False»(f())", "True", "False"),
        (PY, "«|assert g() == 5\n»assert f() == «1|2»\n«|more()»", "1", "2"),
        (TS, "expect(total([1])).toBe(«1|2»)", "1", "2"),
        (TS, "await expect(f()).rejects.toThrow('«a|b»')", "'a'", "'b'"),
        (TS, "expect(f()).«toBeNull()|toEqual({a: 1})»", "null", "{a: 1}"),
        (TS, "expect(f()).toMatchInlineSnapshot(`\n«a|b»\n`)", "` a `", "` b `"),
        (TS, "assert.strictEqual(f(), «1|2»)", "1", "2"),
        (GO, "assert.Equal(t, «1|2», Total(1))", "1", "2"),
        (GO, "require.Equal(t, Total(1), «1|2»)", "1", "2"),
        (GO, 'assert.EqualError(t, err, "«a|b»")', '"a"', '"b"'),
        (GO, 's.Equal([]int{«1|2»}, got, "why")', "[]int{1}", "[]int{2}"),
        (GO, 'all := []row{«|{in: 0, want: 0}, »{name: "«a|b»", in: 1, want: «1|2»}}', "1", "2"),
        (GO, "all := []struct{ in, want int }{{1, «1|2»}, {«2|3», «4|6»}}", "1", "2"),
        (
            GO,
            't.Run("a", func(t *testing.T) { f(«1|2») })\n'
            't.Run("b", func(t *testing.T) { assert.Len(t, g(), «3|4») })',
            "3",
            "4",
        ),
        (RUST, "assert_eq!(total(&[1, 2]), «3|4»);", "3", "4"),
        (RUST, 'assert_eq!(f(), «None|Some("a")», "why");', "None", 'Some("a")'),
        (RUST, "assert_eq!(vec![«1|2»], f());", "vec![1]", "vec![2]"),
        (RUST, "assert!(«|!»ready());", "true", "false"),
        (JAVA, "assertEquals(«1|2», total(1));", "1", "2"),
        (JAVA, 'assertThat(name()).isEqualTo("«a|b»");', '"a"', '"b"'),
    ],
)
def test_the_same_input_expects_something_else(edit, path, body, before, after):
    assert pairs(edit(path, framed(path, body))) == [(before, after)]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (PY, "assert total([«1|2»]) == «1|2»"),
        (PY, "items = [«1|2»]\nassert total(items) == «1|2»"),
        (PY, "assert Money(«1|2») == wanted"),
        (PY, "assert f() == «'a'|\"a\"»"),
        (PY, "assert f() == «{'a': 1, 'b': 2}|{'b': 2.0, 'a': 1}»"),
        (PY, "assert f() == «200|Status.OK»"),
        (PY, "assert f() == «3600|60 * 60»"),
        (PY, "assert f() == «'/a/b'|f'{ROOT}/b'»"),
        (PY, "assert f() != «1|2»"),
        (PY, "assert 'too late«| today»' in page()"),
        (PY, "with pytest.raises(E, match='«late|^late$»'):\n  f()"),
        (PY, "with pytest.raises(«Exception|OSError»):\n  f()"),
        (TS, "expect(f).toThrow('too late« today|»')"),
        (PY, "assert f() == g(«1|2»)"),
        (PY, "assert «f() == 1|1 == f()»"),
        (PY, "expected = «1|2»\nassert f(«1|2») == expected"),
        (PY, "with pytest.raises(«KeyError|OSError»):\n  f(«1|2»)"),
        (PY, "assert user.password == '«hunter2aa|hunter3bb»'"),
        (TS, "expect(f()).not.toBe(«1|2»)"),
        (TS, "const n = «1|2»\nexpect(f(n)).toBe(«1|2»)"),
        (TS, "expect(f()).toEqual(«{a: 'x', b: 1}|{b: 1, \"a\": `x`,}»)"),
        (TS, "expect(f()).toBe(«'a' + 'b'|'ab'»)"),
        (TS, "expect(f()).toBe(items[«0|1»])"),
        (GO, "assert.Equal(t, Parse(«1|2»), tt.want)"),
        (GO, "require.NoError(t, Save(«1|2»))\nassert.Equal(t, «1|2», Load())"),
        (GO, 'assert.Equal(t, «"a\\"b"|`a"b`», got)'),
        (RUST, 'assert_eq!(f(), «"a".to_string()|"a"»);'),
        (RUST, "assert_eq!(f(), «1000|1_000u32»);"),
        (RUST, "assert_eq!(f(«1|2»), «1|2»);"),
    ],
)
def test_a_new_input_or_spelling_is_no_new_expectation(edit, path, body):
    assert pairs(edit(path, framed(path, body))) == []


def test_rows_of_cases_are_matched_by_their_input(edit):
    python = """
        @pytest.mark.parametrize("given, expected", [«|(0, 0), »(1, «1|5»), («2|3», «2|3»)])
        def test_it(given, expected):
            assert f(given) == expected
    """
    script = """
        test.each([«|[0, 0], »[1, «1|5»]])('f of %i', (given, expected) => {
          expect(f(given)).toBe(expected)
        })
    """
    assert pairs(edit(PY, python)) == pairs(edit(TS, script)) == [("1", "5")]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (PY, "def rows():\n  return «1|2»\n\ndef test_it(rows):\n  assert f(rows) == «1|2»\n"),
        (
            PY,
            "class TestA:\n  def setUp(self):\n    add(«1|2»)\n"
            "  def test_it(self):\n    assert f() == «1|2»\n",
        ),
        (TS, "beforeEach(() => add(«1|2»))\ntest('it', () => { expect(f()).toBe(«1|2») })\n"),
        (PY, "def check_it():\n  assert f() == «1|2»\n"),
    ],
)
def test_new_fixtures_and_helpers_are_no_new_behaviour(edit, path, text):
    assert pairs(edit(path, text)) == []


@pytest.mark.parametrize(
    ("others", "is_told"),
    [
        ({"tests/app.py": "def page():\n  return '«be be|be» here'\n"}, False),
        ({"tests/data/page.txt": "«be be|be» here\n"}, False),
        ({"examples/app.py": "PAGE = '«be be|be» here'\n"}, False),
        ({"tests/app.py": "def page():\n  return «1|2»\n"}, True),
        ({"tests/data/page.golden": "«be be|be» here\n"}, True),
        ({"tests/test_b.py": "def test_b():\n  assert g() == '«be be|be»'\n"}, True),
        ({"tests/app.py": "A = '«be be|be»'\n", "shop.py": "A = '«be be|be»'\n"}, True),
    ],
)
def test_a_value_that_follows_the_tests_own_data_is_no_new_behaviour(change, others, is_told):
    files = {PY: framed(PY, "assert get('/') == 'to «be be|be» here'"), **others}
    found = change(*({path: sides(text)[n] for path, text in files.items()} for n in (0, 1)))
    assert any(each.test == f"{PY}::test_it" for each in found.expectations) == is_told


def test_a_longer_message_is_told_if_the_product_lengthens_it(change):
    source, test = "A = 'too late«| today»'\n", framed(PY, "assert 'late«| today»' in page()")
    found = change(*({"a.py": a, PY: b} for a, b in zip(sides(source), sides(test), strict=True)))
    assert pairs(found) == [("'late'", "'late today'")]


def test_a_renamed_class_is_the_same_expectation(change):
    source = sides("class «Oops|Failure»(Exception):\n  def why(self):\n    return self.args[0]\n")
    test = sides(framed(PY, "with pytest.raises(«Oops|Failure»):\n  f()"))
    assert pairs(change(*({"a.py": a, PY: b} for a, b in zip(source, test, strict=True)))) == []


def test_a_python_file_may_name_its_encoding(edit):
    text = "# coding: latin-1\n" + framed(PY, "assert name('é') == '«à|è»'")
    assert pairs(edit(PY, text, lambda side: side.encode("latin-1"))) == [("'à'", "'è'")]


@pytest.mark.parametrize("path", [PY, TS])
def test_windows_files_read_alike(edit, path):
    body = "assert f() == [\n«1|2»,\n]" if path == PY else "expect(f()).toEqual([\n«1|2»,\n])"
    found = edit(path, framed(path, body), lambda t: t.replace("\n", "\r\n").encode("utf-8-sig"))
    assert pairs(found) == [("[1]", "[2]")]


def test_going_back_to_what_the_last_tag_expected_is_said(repo, edit):
    text = framed(PY, "assert slash() == '«/|%2F»'")
    repo.commit("Release", {PY: sides(text)[1]})
    repo.git("tag", "1.2.0")
    (found,) = edit(PY, text).expectations
    assert (found.test, found.line, found.subject) == (f"{PY}::test_it", 5, "slash()")
    assert clashes.expectation(found) == "now expects `'%2F'`, as it did at `1.2.0`, not `'/'`"


@pytest.mark.parametrize(
    ("path", "text", "said"),
    [
        (PY, "«|@pytest.mark.skip('slow')\n»def test_it():\n  f()\n", "is now skipped"),
        (PY, "«|@pytest.mark.xfail\n»def test_it():\n  f()\n", "is now expected to fail"),
        (PY, "«|pytestmark = [pytest.mark.skip]\n»def test_it():\n  f()\n", "is now skipped"),
        (PY, "def test_it():\n«|  if WIN:\n    pytest.skip()\n»  f()\n", "is now skipped if `WIN`"),
        (
            PY,
            "«|@skipUnless(HAS_DB, 'db')\n»class TestA:\n  def test_it(self):\n    f()\n",
            "is now skipped if `not HAS_DB`",
        ),
        (PY, "@pytest.mark.skip('«a|b»')\ndef test_it():\n  f()\n", None),
        (PY, "«|@pytest.mark.skip\ndef test_new():\n  g()\n»def test_it():\n  f()\n", None),
        (
            PY,
            "def test_it():\n«  try:\n    import z\n    pytest.skip()\n  except E:\n    pass\n"
            "|  if find_spec('z'):\n    pytest.skip()\n»  f()\n",
            None,
        ),
        (TS, "it«|.skip»('a', () => f())\n", "is now skipped"),
        (TS, "«|x»it('a', () => f())\n", "is now skipped"),
        (
            TS,
            "describe«|.skipIf(win)»('s', () => { it('a', () => f()) })\n",
            "is now skipped if `win`",
        ),
        (GO, framed(GO, '«|t.Skip("flaky")\n»f()'), "is now skipped"),
        (RUST, "#[test]\n«|#[ignore]\n»fn it() { f(); }\n", "is now skipped"),
        (JAVA, "class ATest {\n  @Test «|@Disabled »void it() { f(); }\n}\n", "is now skipped"),
        (PY, "def test_a():\n  f()\n«def test_it():\n  assert g(1) == 2\n|»", "is removed"),
        (TS, "it('a', () => f())\n«it('b', () => { expect(g(1)).toBe(2) })\n|»", "is removed"),
        (RUST, "fn f() {}\n«#[test]\nfn it() { f(); }\n|»", "is removed"),
        (PY, "def test_a():\n  f()\n«def test_it():\n  raise SkipTest('never')\n|»", None),
        (PY, "def test_a():\n  f()\n«def helper():\n  assert g(1) == 2\n|»", None),
        (
            PY,
            "def test_«old|new»():\n  cart = fill(1, 2)\n  assert total(cart) == 3\n«|  g()\n»",
            None,
        ),
        (TS, "describe('«a|b»', () => { it('c', () => { f(«1|2») }) })\n", None),
    ],
)
def test_tests_that_no_longer_run(edit, path, text, said):
    assert list(map(clashes.dropped, edit(path, text).dropped_tests)) == [said] * bool(said)


@pytest.mark.parametrize(("other", "has_namesake"), [("test_it", True), ("test_more", False)])
def test_a_removed_test_is_told_from_one_that_stays(edit, other, has_namesake):
    text = f"class TestA:\n  def {other}(self):\n    f()\n"
    text += "«class TestB:\n  def test_it(self):\n    assert g(1) == 2\n|»"
    assert [each.has_namesake for each in edit(PY, text).dropped_tests] == [has_namesake]


ROWS = '@pytest.mark.parametrize("n, out", [(1, «2|3»)])\ndef test_it(n, out):\n    {}\n'
EACH = "test.each([[1, «2|3»]])('it', (n, out) => {{ {} }})\n"
CASES = framed(GO, "for _, tc := range []struct{ n, out int }{{1, «2|3»}} {\n    @\n}")


@pytest.mark.parametrize(
    ("path", "text", "is_told"),
    [
        (PY, ROWS.format("assert double(n) == out"), True),
        (PY, ROWS.format("self.assertEqual(double(n), out)"), True),
        (PY, ROWS.format("got = double(n)\n    assert got == out"), True),
        (PY, ROWS.format("assert clamp(n, out) == out"), False),
        (PY, ROWS.format("assert «double|triple»(n) == out"), False),
        (TS, EACH.format("expect(double(n)).toBe(out)"), True),
        (TS, EACH.format("expect(clamp(n, out)).toBe(out)"), False),
        (TS, EACH.format("expect(«double|triple»(n)).toBe(out)"), False),
        (GO, CASES.replace("@", "assert.Equal(t, tc.out, Double(tc.n))"), True),
        (GO, CASES.replace("@", "assert.Equal(t, tc.out, Clamp(tc.n, tc.out))"), False),
        (GO, framed(GO, "is := assert.New(t)\nis.Equal(«2|3», Double(1))"), True),
    ],
)
def test_a_value_that_is_only_compared_is_expected(edit, path, text, is_told):
    assert pairs(edit(path, text)) == [("2", "3")] * is_told
