import pytest

APP = {
    "library/__init__.py": "",
    "library/main.py": """
        from fastapi import FastAPI

        from library import books

        app = FastAPI()
        app.include_router(books.router, prefix="/v1")
    """,
    "library/access.py": """
        from typing import Annotated

        from fastapi import Depends, HTTPException
        from fastapi.security import OAuth2PasswordBearer

        bearer = OAuth2PasswordBearer("token")


        def librarian(token: Annotated[str, Depends(bearer)]):
            if not token:
                raise HTTPException(401)


        def paging(limit: int = 20):
            return limit
    """,
    "library/schemas.py": """
        from enum import Enum
        from typing import Generic, TypeVar

        from pydantic import BaseModel, ConfigDict, EmailStr, Field, field_validator
        from pydantic.alias_generators import to_camel

        T = TypeVar("T")


        class Base(BaseModel):
            model_config = ConfigDict(alias_generator=to_camel)


        class Page(Base, Generic[T]):
            items: list[T]
            total: int


        class Cover(str, Enum):
            hard = "hard"
            soft = "soft"


        class Author(Base):
            full_name: str
            friends: list["Author"]


        class Titled(Base):
            title: str = Field(max_length=80)


        class NewBook(Titled):
            cover: Cover = Cover.soft
            contact: str
            copies: int = 1


        class Book(Titled):
            id: int
            author: Author
    """,
    "library/books.py": """
        from fastapi import APIRouter, Depends, Form, Header, HTTPException, Query, status

        from library.access import librarian, paging
        from library.schemas import Book, NewBook, Page

        router = APIRouter(prefix="/books")


        @router.get("", response_model=list[Book])
        def search(shelf: str | None = None, page=Depends(paging)):
            return []


        @router.post("", dependencies=[Depends(librarian)])
        def add(book: NewBook):
            raise HTTPException(400, "Taken")


        @router.delete("/{number}")
        def withdraw(number: int):
            pass
    """,
}
GET, POST, DELETE = "GET /v1/books", "POST /v1/books", "DELETE /v1/books/{number}"
VALIDATOR = """max_length=80)

    @field_validator("title")
    def filled(cls, title):
        assert title
"""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("shelf: str | None = None, ", "", {GET: "!no longer takes `shelf`"}),
        ("shelf: str | None = None", "shelf: str", {GET: "!now requires `shelf`"}),
        (
            "shelf: str | None = None",
            "place: str | None = Query(None, alias='at')",
            {GET: "!no longer takes `shelf`, and now takes `at`"},
        ),
        (
            "shelf: str | None = None",
            "shelf: str | None = Header(None)",
            {GET: "!now takes `shelf` in the header, not the query"},
        ),
        ("limit: int = 20", "limit: int = 50", {GET: "now defaults `limit` to `50`, not `20`"}),
        ("list[Book]", "Page[Book]", {GET: "!now returns a page (`items`, `total`), not a list"}),
        ("    full_name: str\n", "", {GET: "!no longer returns `[].author.fullName`"}),
        ("id: int", "id: int | None", {GET: "!now returns `[].id` as `int | None`, not `int`"}),
        ("id: int", "id: int\n    isbn: str", {GET: "now returns `[].isbn` too"}),
        ("id: int", "id: int = Field(exclude=True)", {GET: "!no longer returns `[].id`"}),
        ("copies: int = 1", "copies: int", {POST: "!now requires `copies`"}),
        ("contact: str", "contact: str = ''", {POST: "no longer requires `contact`"}),
        (
            "contact: str",
            "contact: EmailStr",
            {POST: "!now takes `contact` as `EmailStr`, not `str`"},
        ),
        ('    hard = "hard"\n', "", {POST: "!no longer accepts `'hard'` for `cover`"}),
        ("=80", "=200", {POST: "now limits `title` with `max_length=200`, not `max_length=80`"}),
        (
            "max_length=80)\n",
            VALIDATOR,
            {POST: "now validates `title`", GET: "now validates `[].title` in its response"},
        ),
        (", dependencies=[Depends(librarian)]", "", {POST: "no longer depends on `librarian`"}),
        ("(400,", "(409,", {POST: "now answers 409, not 400, for one of its errors"}),
        (
            '"/{number}"',
            '"/{number}", status_code=status.HTTP_204_NO_CONTENT',
            {DELETE: "!now answers 204, not 200"},
        ),
        ('"/{number}"', '"/{number}", deprecated=True', {DELETE: "is now deprecated"}),
        (
            "number: int",
            "number: int, who=Depends(librarian)",
            {DELETE: "!now needs authentication, and now goes through `librarian`"},
        ),
        ("number: int", "number: int, why: str = Form()", {DELETE: "!now requires `why`"}),
        ('@router.delete("/{number}")\n', "", {DELETE: "!was removed"}),
        (
            '@router.delete("/{number}")',
            '@router.delete("/{number}")\n@router.post("/{number}/loss")',
            {"POST /v1/books/{number}/loss": "is a new route"},
        ),
        (
            '"/{number}"',
            '"/old/{number}"',
            {
                DELETE: "!moved to `DELETE /v1/books/old/{number}`",
                "DELETE /v1/books/old/{number}": f"replaces `{DELETE}`",
            },
        ),
    ],
)
def test_a_change_that_clients_notice(edited, old, new, said):
    assert edited(APP, old, new) == said


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    return []", "    return list()"),
        ("def search", "def find"),
        ('"/{number}"', "Paths.one()"),
        ('{number}")\ndef withdraw(number', '{key}")\ndef withdraw(key'),
        ("shelf: str | None = None", "shelf: str | None = Query(None, description='Where')"),
        ("shelf: str | None = None", "place: str | None = Query(None, alias='shelf')"),
        ("full_name: str", "name: str = Field(alias='fullName')"),
        ("id: int", "id: int\n    _loans: int = 0"),
        ("class Book(Titled):", "class Book(Base):\n    title: str = Field(max_length=80)"),
        ("class Book(Titled):", "class Book(Base, elsewhere.Titled):"),
        (", response_model=list[Book]", ""),
        ("page=Depends(paging)", "page=Depends(elsewhere.paging)"),
    ],
)
def test_nothing_is_said_of_what_clients_cannot_see_or_we_cannot_read(edited, old, new):
    assert edited(APP, old, new) == {}


def test_a_new_prefix_moves_the_routes_of_other_files(edited):
    said = edited(APP, '"/v1"', '"/v2"')
    assert said[GET] == "!moved to `GET /v2/books`"
    assert len(said) == 6


def test_a_prefix_that_passes_from_the_mount_to_the_router_changes_nothing(routes):
    after = {
        "library/main.py": APP["library/main.py"].replace(', prefix="/v1"', ""),
        "library/books.py": APP["library/books.py"].replace('"/books"', '"/v1/books"'),
    }
    assert routes(APP, after) == {}


def test_a_prefix_that_can_no_longer_be_read_moves_nothing(edited):
    assert edited(APP, '"/v1"', "prefix()") == {}


def test_a_renamed_schema_and_a_moved_file_change_nothing(routes):
    after = {
        "library/books.py": None,
        "library/shelves.py": APP["library/books.py"].replace("NewBook", "Draft"),
        "library/main.py": APP["library/main.py"].replace("books", "shelves"),
        "library/schemas.py": APP["library/schemas.py"].replace("NewBook", "Draft"),
    }
    assert routes(APP, after) == {}


def test_a_file_that_does_not_parse_has_not_lost_its_routes(edited):
    assert edited(APP, "def search(", "def search((") == {}


def test_a_warning_says_that_such_a_file_stopped_the_comparison(change):
    books = APP["library/books.py"].replace("number: int", "number: str")
    found = change(APP, {"library/books.py": books, "library/access.py": "def ("})
    assert found.contracts == ()
    warning = "Python routes were not compared, since `library/access.py` could not be read."
    assert warning in found.warnings


def test_a_choice_whose_value_is_a_constant(edited):
    schemas = APP["library/schemas.py"].replace('= "hard"', "= HARD")
    files = APP | {"library/schemas.py": schemas.replace('T = TypeVar("T")', 'HARD = "hard"')}
    said = edited(files, "    hard = HARD\n", "")
    assert said == {POST: "!no longer accepts `'hard'` for `cover`"}


def test_the_routes_of_tests_are_nobodys_contract(routes):
    app = "from fastapi import FastAPI\napp = FastAPI()\n@app.get('/a')\ndef a(): pass\n"
    assert routes({"tests/test_a.py": app}, {"tests/test_a.py": app.replace("/a", "/b")}) == {}


def test_a_finding_points_at_the_route_and_names_the_file_of_its_schema(change):
    schemas = APP["library/schemas.py"].replace("copies: int = 1", "copies: int")
    (found,) = change(APP, {"library/schemas.py": schemas}).contracts
    assert (found.path, found.line) == ("library/books.py", 14)
    assert found.sources == ("library/schemas.py",)


def test_a_secret_default_is_not_quoted(routes):
    def app(key):
        handler = f"@app.get('/a')\ndef a(api_key: str = '{key}'): pass\n"
        return {"app.py": f"from fastapi import FastAPI\napp = FastAPI()\n{handler}"}

    said = routes(app("q8Zr2LmX91bTk4Vw"), app("h3Np7YcD52sGf6Ja"))
    assert said == {"GET /a": "has a new default for `api_key`"}


def notes(fields, version, base="pydantic"):
    code = f"from fastapi import FastAPI\nfrom {base} import BaseModel, Field\napp = FastAPI()\n"
    code += f"class Note(BaseModel):\n    {fields}\n@app.post('/n')\ndef add(note: Note): pass\n"
    return {"api/app.py": code, "requirements.txt": f"fastapi\npydantic{version}\n"}


BARE, DEFAULTED = "text: str | None", "text: str | None = None"


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ((BARE, "==1.10.4"), (DEFAULTED, "==2.6.1"), ""),
        ((BARE, ">=1.8,<2.0"), (DEFAULTED, ">=1.8,<2.0"), ""),
        ((BARE, ">=2", "pydantic.v1"), (DEFAULTED, ">=2"), ""),
        ((BARE, ""), (DEFAULTED, ""), ""),
        ((DEFAULTED, ">=1.8,<3"), (BARE, ">=1.8,<3"), ""),
        (("text: str = None", "<2"), (DEFAULTED, ">=2"), ""),
        (("text = ''", "<2"), ("text: str = ''", ">=2"), ""),
        ((BARE, ">2.0"), (DEFAULTED, ">2.0"), "no longer requires `text`"),
        ((f"{BARE} = Field(...)", "<2"), (DEFAULTED, "<2"), "no longer requires `text`"),
        ((BARE, "~=1.10"), (f"{BARE} = Field()", "~=2.6"), "!now requires `text`"),
    ],
)
def test_a_model_is_read_as_its_version_of_pydantic_reads_it(routes, before, after, said):
    assert routes(notes(*before), notes(*after)).get("POST /n", "") == said


def test_a_lock_file_gives_the_version_of_pydantic(routes):
    lock = {"uv.lock": '[[package]]\nname = "pydantic"\nversion = "2.6.1"\n'}
    assert routes(notes(DEFAULTED, "") | lock, notes(BARE, "")) == {
        "POST /n": "!now requires `text`"
    }


@pytest.mark.parametrize(
    ("use", "mark"),
    [
        ("form.name", ""),
        ("form.name, form.scopes", "!"),
        ("form.name, f(form)", "!"),
        ("form.f()", "!"),
    ],
)
def test_dropping_an_input_that_was_never_read_breaks_nobody(routes, use, mark):
    def app(parameter, line):
        code = f"""
            from fastapi import Depends, FastAPI, Form
            app = FastAPI()
            class Login:
                def __init__(self, name: str = Form(){parameter}):
                    self.name = name
                    {line}
            @app.post("/in")
            def enter(form: Login = Depends()):
                return {use}
        """
        return {"app.py": code}

    said = routes(app(", scope: str = Form('')", "self.scopes = scope.split()"), app("", ""))
    assert said == {"POST /in": f"{mark}no longer takes `scope`"}


@pytest.mark.parametrize(
    ("field", "said"), [("id", {}), ("age", {"GET /p": "now returns `age` too"})]
)
def test_a_field_is_new_to_a_union_only_if_no_alternative_had_it(edited, field, said):
    app = """
        from fastapi import FastAPI
        from pydantic import BaseModel
        app = FastAPI()
        class Draft(BaseModel):
            title: str
        class Saved(BaseModel):
            id: int
        @app.get("/p")
        def page() -> Saved | Draft: pass
    """
    assert edited({"app.py": app}, "title: str", f"title: str\n    {field}: int") == said
