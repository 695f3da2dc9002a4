import pytest

CLICK = """
import click

@click.group()
def cli(): ...

@cli.command()
@click.option("--net", "-n", is_flag=True)
@click.option("--limit", default=10, help="Rows")
@click.option("--style", type=click.Choice(["csv", "tsv"]))
def report(**options): ...
"""
NET = '@click.option("--net", "-n", is_flag=True)\n'
TYPER = """
import typer

app = typer.Typer()

@app.command()
def pay(amount: int, dry_run: bool = False, note: str = typer.Option("", "--memo")): ...

@app.command()
def audit(): ...
"""
ARGPARSE = """
import argparse

def ship(args):
    return 1

def main():
    parser = argparse.ArgumentParser(prog="shop")
    parser.add_argument("--quiet", action="store_true")
    commands = parser.add_subparsers()
    sub = commands.add_parser("ship")
    sub.add_argument("--weight", type=int, default=1)
    sub.set_defaults(func=ship)
"""
COBRA = """
package main

import "github.com/spf13/cobra"

func NewRoot() *cobra.Command {
    root := &cobra.Command{Use: "shop"}
    root.AddCommand(NewList())
    return root
}

func NewList() *cobra.Command {
    var limit int
    cmd := &cobra.Command{
        Use: "list [flags]",
        RunE: func(cmd *cobra.Command, args []string) error {
            return load(limit)
        },
    }
    cmd.Flags().IntVarP(&limit, "limit", "L", 30, "Rows")
    return cmd
}

func load(limit int) error { return nil }
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (NET, "", "!report --net was removed"),
        ('"-n", ', "", "!report --net no longer has the form `-n`"),
        (", is_flag=True", "", "!report --net now needs a value"),
        ("default=10", "default=20", "report --limit now defaults to `20`, not `10`"),
        ("default=10", "required=True", "!report --limit is now required"),
        (', "tsv"', "", "!report --style no longer accepts `tsv`"),
        ('"tsv"', '"tsv", "xml"', "report --style now accepts `xml`"),
        (NET, f'{NET}@click.option("--all")\n', "report --all is a new option"),
        ("cli.command()", 'cli.command("show")', "!report is now `show`"),
        ("cli.command()", "cli.command(deprecated=True)", "report is now deprecated"),
        (
            "def report",
            '@click.argument("day")\ndef report',
            "!report <day> is a new argument and is required",
        ),
    ],
)
def test_click(contracts, old, new, expected):
    assert contracts({"shop/cli.py": CLICK}, old, new) == [expected]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Rows", "How many rows"),
        ("default=10", "default=5 * 2"),
        (NET, "@shared_options\n"),
        (NET, f'{NET}@click.option("--trace", hidden=True)\n'),
        ("cli.command()\n", 'cli.command("report")\n'),
    ],
)
def test_what_users_may_not_notice_is_not_reported(contracts, old, new):
    assert contracts({"shop/cli.py": CLICK}, old, new) == []


def test_an_option_that_is_attached_later_was_not_removed(change):
    after = CLICK.replace(NET, "") + "report.params.append(shared.net)\n"
    assert change({"shop/cli.py": CLICK}, {"shop/cli.py": after}).contracts == ()


def test_a_command_that_moves_is_the_same(contracts):
    assert contracts({"shop/cli.py": CLICK}, CLICK, "", {"shop/commands.py": CLICK}) == []


def test_the_commands_of_tests_are_not_the_projects(contracts):
    assert contracts({"tests/test_cli.py": CLICK}, NET, "") == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("dry_run: bool = False, ", "", ["!pay --dry-run was removed"]),
        ("note:", "remark:", []),
        ("amount", "total", []),
        (
            "@app.command()\ndef audit(): ...",
            "@app.callback()\ndef main(): ...",
            ["!audit was removed"],
        ),
    ],
)
def test_typer(contracts, old, new, expected):
    assert contracts({"shop/cli.py": TYPER}, old, new) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("default=1", "required=True", "!ship --weight is now required"),
        ("type=int", "type=float", "ship --weight now takes `float`, not `int`"),
        ('parser.add_argument("--quiet", action="store_true")', "", "!shop --quiet was removed"),
        ("sub = ", 'commands.add_parser("track")\n    sub = ', "track is a new command"),
    ],
)
def test_argparse(contracts, old, new, expected):
    assert contracts({"shop/cli.py": ARGPARSE}, old, new) == [expected]


def test_django(contracts):
    command = """
        from django.core.management.base import BaseCommand

        class Command(BaseCommand):
            def add_arguments(self, parser):
                parser.add_argument("--days", default=7)
    """
    files = {"shop/management/commands/purge.py": command}
    assert contracts(files, "7", "30") == ["purge --days now defaults to `30`, not `7`"]


def test_cleo(contracts):
    command = """
        from cleo.helpers import option

        class ShowCommand(Command):
            name = "show"
            options = [option("tree", "t"), option("old")]
    """
    assert contracts({"shop/show.py": command}, ', option("old")', "") == [
        "!show --old was removed"
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("30", "50", "shop list --limit now defaults to `50`, not `30`"),
        (
            'cmd.Flags().IntVarP(&limit, "limit", "L", 30, "Rows")',
            "",
            "!shop list --limit was removed",
        ),
        (
            "return cmd",
            'cmd.MarkFlagRequired("limit")\nreturn cmd',
            "!shop list --limit is now required",
        ),
        (
            "return cmd",
            'cmd.Flags().MarkDeprecated("limit", "use --top")\nreturn cmd',
            'shop list --limit is now deprecated: "use --top"',
        ),
        (
            "return load(",
            'if limit < 1 {\nreturn errors.New("limit is too low")\n}\nreturn load(',
            'shop list now fails when `limit < 1`: "limit is too low"',
        ),
    ],
)
def test_cobra(contracts, old, new, expected):
    assert contracts({"main.go": COBRA}, old, new) == [expected]


def test_a_subparser_is_an_entry_point(change):
    after = ARGPARSE.replace("return 1", "return 2")
    found = change({"shop/cli.py": ARGPARSE}, {"shop/cli.py": after}, callers=True)
    assert [entry.label for entry in found.entry_points] == ["ship"]


def test_a_cobra_command_is_reached_through_an_interface_that_has_mocks(change):
    store = """
        package main

        type Store interface{ Fetch() error }
        type Disk struct{}

        func (d Disk) Fetch() error { return nil }
        func load(store Store) error { return store.Fetch() }
    """
    mocks = """
        package main

        type Empty struct{}
        type Failing struct{}

        func (m Empty) Fetch() error { return nil }
        func (m Failing) Fetch() error { return nil }
    """
    main = COBRA.partition("func load")[0].replace("load(limit)", "load(open())")
    files = {"go.mod": "module shop\n", "main.go": main, "store.go": store, "mock_store.go": mocks}
    found = change(files, {"store.go": store.replace("return nil", "return sync()")}, callers=True)
    assert [entry.label for entry in found.entry_points] == ["shop list"]


def test_a_command_may_have_moved_to_a_file_that_does_not_parse(contracts):
    assert contracts({"shop/cli.py": CLICK}, CLICK, "", {"shop/commands.py": CLICK + "("}) == []


def test_a_program_keeps_its_name_when_its_function_gets_another(contracts):
    manifest = '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:{}"\n'
    files = {"shop/cli.py": CLICK, "shop/__init__.py": "", "pyproject.toml": manifest.format("cli")}
    old, new = "cli(): ...\n\n@cli", "main(): ...\n\n@main"
    assert contracts(files, old, new, {"pyproject.toml": manifest.format("main")}) == []


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ('app.add_typer(db.app, name="data")', ["!db was removed", "data is a new command"]),
        ("", ["!db was removed"]),
        ('for name in ["db"]:\n    app.add_typer(db.app, name=name)', []),
    ],
)
def test_a_group_of_typer(contracts, new, expected):
    old = 'app.add_typer(db.app, name="db")'
    main = f"import typer\nfrom shop import db\napp = typer.Typer()\n{old}\n"
    assert contracts({"shop/main.py": main, "shop/db.py": TYPER}, old, new) == expected


@pytest.mark.parametrize(
    ("new", "expected"),
    [("", ["!ship no longer has the form `send`"]), (', aliases=list(("send",))', [])],
)
def test_an_alias_of_a_command(contracts, new, expected):
    old = ', aliases=["send"]'
    assert (
        contracts({"shop/cli.py": ARGPARSE.replace('"ship"', f'"ship"{old}')}, old, new) == expected
    )
