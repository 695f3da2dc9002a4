"""`ripplenote serve`."""

from importlib.util import find_spec
from secrets import token_urlsafe

import click

from ripplenote.assistant.tools.tool import Kind
from ripplenote.assistant.tools.toolbox import Toolbox
from ripplenote.assistant.view import open_view
from ripplenote.cli import options, output
from ripplenote.errors import RipplenoteError, UsageError


@click.command("serve")
@click.option("--mcp", is_flag=True, help="Speak MCP on standard input and output.")
@click.option("--http", is_flag=True, help="Speak HTTP on the loopback address.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="Listen on port N, not 8765. With 0, on any free one.",
)
@click.option("--allow-write", is_flag=True, help="Add the tools that change files.")
@click.option("--allow-commands", is_flag=True, help="Add the commands that the config declares.")
@options.no_model_option
@options.directory_option
def command(mcp: bool, http: bool, port: int, allow_write: bool, allow_commands: bool) -> None:
    """Serve the assistant's tools. They only read, unless you allow more.

    HTTP clients send RIPPLENOTE_SERVE_TOKEN, or the token printed at the start, as a bearer token.
    """
    if mcp == http:
        raise UsageError("Choose one of --mcp and --http.")
    if not all(map(find_spec, ("mcp",) if mcp else ("fastapi", "uvicorn"))):
        raise RipplenoteError(
            'The servers are an extra; in the clone, run `pip install ".[serve]"`.'
        )
    workspace = options.current_workspace()
    allowed: dict[Kind, bool] = {"read": True, "write": allow_write, "run": allow_commands}
    toolbox = Toolbox(open_view(workspace), [kind for kind in allowed if allowed[kind]])
    if mcp:
        from ripplenote.assistant.servers.stdio import serve_mcp

        serve_mcp(toolbox)
        return
    from ripplenote.assistant.servers.http import HOST, listen, serve_http

    listener = listen(port)
    address = f"http://{HOST}:{listener.getsockname()[1]}"
    output.note(f"Serving {len(toolbox.tools)} tools at {address}; see {address}/docs")
    token = workspace.environment.get("RIPPLENOTE_SERVE_TOKEN")
    if token is None:
        token = token_urlsafe(32)
        output.note(f"Token: {token}")
    serve_http(toolbox, token, listener)
