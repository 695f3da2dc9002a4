import pytest

SETTINGS = """
from typing import Literal
from pydantic import EmailStr, Field
from pydantic_settings import BaseSettings, SettingsConfigDict

class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="shop_")
    region: str = "eu"
    sender: str | None = None
    stage: Literal["dev", "live"] = "dev"
    port: int = Field(80, alias="PORT")
"""
READS = 'import os\n\nLEVEL = os.getenv("SHOP_LEVEL", "low")\n'


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (' = "eu"', "", ["!SHOP_REGION is now required"]),
        ('"eu"', '"us"', ["SHOP_REGION now defaults to `'us'`, not `'eu'`"]),
        ('region: str = "eu"', "", ["!SHOP_REGION was removed"]),
        ("sender: str", "sender: EmailStr", ["!SHOP_SENDER now takes `EmailStr`, not `str`"]),
        (', "live"', "", ["!SHOP_STAGE no longer accepts `live`"]),
        ("80", "81", ["PORT now defaults to `81`, not `80`"]),
        ("    port", "    zone: int\n    port", ["!SHOP_ZONE is a new setting and is required"]),
        ("port:", "listen_on:", []),
        ("str | None", "Optional[str]", []),
        ('"eu"', 'Field(default="eu", description="Where")', []),
    ],
)
def test_pydantic(contracts, old, new, expected):
    assert contracts({"shop/conf.py": SETTINGS}, old, new) == expected


def test_a_bound_that_becomes_a_type_is_no_break(contracts):
    files = {"shop/conf.py": f"{SETTINGS}    size: int = Field(1, gt=0)\n"}
    assert contracts(files, "int = Field(1, gt=0)", "PositiveInt = 1") == []


def test_a_field_that_code_supplies_is_no_setting(change):
    after = f"{SETTINGS}    salt: str\n\nsettings = Settings(salt=make_salt())\n"
    assert change({"shop/conf.py": SETTINGS}, {"shop/conf.py": after}).contracts == ()


def test_a_default_that_is_a_secret_is_not_quoted(contracts):
    new = '    password: str = "Zq7kXw9pL2mV81"\n    port'
    assert contracts({"shop/conf.py": SETTINGS}, "    port", new) == [
        "SHOP_PASSWORD is a new setting"
    ]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ('os.environ["SHOP_LEVEL"]', ["!SHOP_LEVEL is now required"]),
        ('os.environ.get("SHOP_LEVEL", "low")', []),
        ('os.getenv("HOME")', ["!SHOP_LEVEL was removed"]),
        ('os.getenv("TMUX_PANE")', ["!SHOP_LEVEL was removed"]),
        ('os.getenv(f"{PREFIX}_LEVEL", "low")', []),
        ('Env("SHOP_").get("LEVEL")', []),
        ('levels["LEVEL"]', ["!SHOP_LEVEL was removed"]),
    ],
)
def test_a_variable_in_python(contracts, new, expected):
    assert contracts({"shop/conf.py": READS}, 'os.getenv("SHOP_LEVEL", "low")', new) == expected


def test_a_variable_that_other_code_reads_is_still_there(contracts):
    assert contracts({"shop/conf.py": READS, "shop/log.py": READS}, READS, "LEVEL = 1\n") == []


def test_a_variable_that_the_program_sets_is_no_setting(contracts):
    new = 'if not os.getenv("SHOP_CHILD"):\n    os.environ["SHOP_CHILD"] = "1"\nLEVEL ='
    assert contracts({"shop/conf.py": READS}, "LEVEL =", new) == []


@pytest.mark.parametrize(
    ("path", "source", "read"),
    [
        ("src/a.ts", "export const url = null;\n", "process.env.SHOP_URL"),
        ("a.go", "package a\n\nvar url = null\n", 'os.Getenv("SHOP_URL")'),
        ("src/lib.rs", "fn url() { null; }\n", 'std::env::var("SHOP_URL")'),
        ("src/A.java", "class A { String url = null; }\n", 'System.getenv("SHOP_URL")'),
    ],
)
def test_a_variable_in_other_languages(contracts, path, source, read):
    assert contracts({path: source}, "null", read) == ["SHOP_URL is a new setting"]


@pytest.mark.parametrize(
    ("old", "new"),
    [('"shop_"', "prefix()"), ("(BaseSettings)", "(company.Settings)")],
)
def test_a_class_that_can_no_longer_be_read_has_lost_nothing(contracts, old, new):
    assert contracts({"shop/conf.py": SETTINGS}, old, new) == []


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("shop/conf.py", READS, "class Config:\n    shop_level = environ.var()\n"),
        ("src/a.ts", "const a = process.env.SHOP_URL;\n", "const { SHOP_URL: a } = process.env;\n"),
        (
            "a.go",
            'package a\nvar u = os.Getenv("SHOP_URL")\n',
            'package a\ntype C struct { U string `env:"SHOP_URL,required"` }\n',
        ),
    ],
)
def test_a_variable_that_is_read_in_another_way_is_still_there(contracts, path, before, after):
    assert contracts({path: before}, before, after) == []


def test_a_local_variable_is_no_field(contracts):
    before = 'import os\ndef load():\n    shop_url = os.getenv("SHOP_URL")\n'
    found = contracts({"shop/conf.py": before}, 'os.getenv("SHOP_URL")', "find()")
    assert found == ["!SHOP_URL was removed"]


def test_a_number_too_long_to_print_stops_nothing(contracts):
    assert contracts({"shop/conf.py": SETTINGS}, "80", "0x" + "f" * 6000) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("80", "81", ["PORT now defaults to `81`, not `80`"]),
        ("  SHOP_URL: url,\n", "", ["!SHOP_URL was removed"]),
        ("url,", "url,\n  REGION,", ["REGION is a new setting"]),
        ("80", "80 + OFFSET", []),
        ("process.env", "schema.parse(process.env)", []),
    ],
)
def test_variables_that_are_unpacked(contracts, old, new, expected):
    code = "const {\n  PORT = 80,\n  SHOP_URL: url,\n} = process.env;\n"
    assert contracts({"src/conf.js": code}, old, new) == expected


def test_a_variable_that_moves_into_a_schema_is_still_there(contracts):
    old, new = "process.env.SHOP_URL", "z.object({ SHOP_URL: z.string() }).parse(process.env)"
    assert contracts({"src/conf.ts": f"export const a = {old};\n"}, old, new) == []


@pytest.mark.parametrize(
    ("scheme", "expected"), [("", ["!SHOP_URL is now required"]), ("**ALL", [])]
)
def test_django_environ_needs_a_default_or_a_scheme(contracts, scheme, expected):
    code = f'import environ\nenv = environ.Env({scheme})\nURL = env("SHOP_URL", default="/")\n'
    assert contracts({"shop/settings.py": code}, ', default="/"', "") == expected


@pytest.mark.parametrize(("required", "names"), [("", ["SHOP_LEVEL"]), ("levels\n", [])])
def test_a_variable_may_live_on_in_the_library_that_replaces_its_reader(change, required, names):
    reader = 'import os\n\ndef level():\n    return os.getenv("SHOP_LEVEL")\n'
    before = {"shop/log.py": reader, "requirements.txt": "click\n"}
    after = {"shop/log.py": "import levels\n", "requirements.txt": f"click\n{required}"}
    assert [found.name for found in change(before, after).contracts] == names


@pytest.mark.parametrize(
    ("rest", "expected"),
    [("var help = `Set SHOP_URL to connect`", []), ("// SHOP_URL", ["!SHOP_URL was removed"])],
)
def test_a_variable_that_the_help_still_names_may_be_read_by_a_library(contracts, rest, expected):
    files = {"a.go": 'package m\nvar url = os.Getenv("SHOP_URL")\n', "b.go": f"package m\n{rest}\n"}
    assert contracts(files, 'os.Getenv("SHOP_URL")', "lib.URL()") == expected
