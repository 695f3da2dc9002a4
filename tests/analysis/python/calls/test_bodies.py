from collections import Counter
from textwrap import dedent

import pytest

from ripplenote.analysis.python.calls.reading.statements import read_module, sketch_module

AWKWARD = {
    "a string that leaves the indentation": '''
        def f():
            text = """
        def not_one():
            pass
        """
            return g(text)
        def h():
            return f()
    ''',
    "quotes in a string and a comment": """
        def f():
            g('\"\"\"')  # It's \"\"\" here.
        def h():
            g('\"\"\"')
    """,
    "a definition in a docstring": '''
        class C:
            """
            def example():
                pass
            """
            async def f(
                self,  # Note:
                x=":",
            ) -> "C":  # Why.
        # Far left.
                self.x = g()

            # After.
            def short(self): return g()

            def last(self):
                def inner():
                    return g()
    ''',
    "brackets that leave the indentation": """
        def f():
            return g(
        1)
        def h():
            return f()
    """,
    "a colon that ends a line of the header": """
        def f(key=lambda x:
              g(x)):
            return key()
    """,
    "what changes the module": """
        try:
            def f():
                global made
                made = g()
            def h():
                TABLE["h"] = g()
        except ImportError:
            TABLE = {}
    """,
    "newer syntax": """
        def f[T](x: T):
            return f"{g("x")}"
        def h():
            return f(1)
    """,
}


def facts(module):
    scopes = module.whole().scopes
    calls = (
        (scopes[c.scope].qualname, c.line, c.flags, *module.words(c.function)) for c in module.calls
    )
    tables = ((s.qualname, table) for s in scopes for table in (s.bindings, s.fields))
    return (
        Counter((s.qualname, s.line, s.end_line, *module.words(s.returns)) for s in scopes),
        Counter(calls),
        Counter((name, key, len(table[key])) for name, table in tables for key in table),
    )


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("case", AWKWARD)
def test_reading_bodies_later_gives_the_same_facts(case, ending):
    source = dedent(AWKWARD[case]).rstrip().replace("\n", ending).encode()
    whole = read_module("m.py", source)
    assert whole.calls
    assert facts(sketch_module("m.py", source, pytest.fail)) == facts(whole)


def test_only_the_bodies_that_bear_on_a_question_are_read():
    source = """
        TABLE = {}
        class C:
            def sets(self):
                self.x = 1
            def calls(self):
                self.x()
        def registers():
            TABLE["a"] = C
        def enters(c):
            with c: pass
        def builds() -> C:
            return make()
    """
    module = sketch_module("m.py", dedent(source).encode(), pytest.fail)

    def read_by(question, *arguments):
        before = set(module.unread_bodies)
        question(*arguments)
        return [scope.name for scope in before - module.unread_bodies.keys()]

    assert read_by(module.named("C")[0].field, "x") == ["sets"]
    assert read_by(module.read_additions, "TABLE") == ["registers"]
    assert read_by(module.calls_of, "__enter__") == ["enters"]
    assert read_by(module.bindings_of, "C") == ["builds"]
    assert [scope.name for scope in module.unread_bodies] == ["calls"]
