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
    "a backslash before a line that leaves the indentation": r'''
        def f():
            return \
        """
        text
        """.format(g())
    ''',
    "tabs and a form feed": "def f():\n\tg()\n\f\ndef h():\n\tf()\n\f\n\treturn g()",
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


def test_finding_callees_may_read_more_of_the_same_file(graph_of):
    source = """
        import os
        class Box:
            @property
            def size(self):
                return 1
        def make():
            print(os.sep)
            return Box()
        def f():
            return make().size
    """
    edges = graph_of(dedent(source)).callees(["m.py::f"])
    assert {edge.callee for edge in edges} == {"m.py::make", "m.py::Box.size"}


def test_a_body_that_is_not_python_3_beside_a_caller_gives_a_warning(repo, run_json):
    caller = 'from sums import pay\ndef page():\n    pay()\ndef old():\n    print "x"\n'
    repo.commit("Start", {"sums.py": "def pay():\n    return 1\n", "pages.py": caller})
    repo.commit("Pay more", {"sums.py": "def pay():\n    return 2\n"})
    found = run_json("summary", "--base", "HEAD~1")
    assert found["warnings"] == ["Calls in `pages.py` are unknown: not valid Python, or over 2 MB."]


def test_such_a_body_beside_an_export_of_a_removed_name_gives_the_warning_too(repo, run_json):
    front = 'from sums import pay\n__all__ = ["pay"]\ndef old():\n    print "x"\n'
    repo.commit("Start", {"sums.py": "def pay():\n    return 1\n", "front.py": front})
    repo.commit("Pay no more", {"sums.py": "RATE = 1\n"})
    found = run_json("summary", "--base", "HEAD~1")
    assert found["warnings"] == ["Calls in `front.py` are unknown: not valid Python, or over 2 MB."]
