"""A real llama.cpp server with a small model. It proves the plumbing, never the quality.

with chat_server() as server:        # or embeddings_server()
    os.environ.update(server.environment())

`python -m tests.rigs.llama` serves both until interrupted.
"""

import http.client
import os
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.rigs.tools import conda_tools, free_port, installed, python_tools, run

HERE = Path(__file__).parent
CHAT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
TINY_CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"  # Three times as fast, and more confused.
EMBEDDINGS_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class LlamaServer:
    url: str
    name: str
    variables: tuple[str, str]
    log: Path

    def environment(self):
        return dict(zip(self.variables, (self.url, self.name), strict=True))

    @property
    def requests(self):
        """How many prompts the server has begun, by its own log."""
        return self.log.read_text(errors="replace").count("launch_slot_")


def chat_server(model=CHAT_MODEL, context=4096):
    # The model's own template drops tools without an error.
    options = ("-c", context, "--chat-template-file", HERE / "tools.jinja")
    return _serve(model, ("OPENAI_BASE_URL", "RIPPLENOTE_MODEL"), options)


def embeddings_server():
    variables = ("RIPPLENOTE_EMBEDDINGS_BASE_URL", "RIPPLENOTE_EMBEDDINGS_MODEL")
    return _serve(EMBEDDINGS_MODEL, variables, ("-c", 512, "--embeddings"))


def _programs():
    return conda_tools("llama", "llama.cpp=9222=cpu_mkl*")


def _weights(model):
    def build(folder):
        python = python_tools("gguf", "gguf==0.19.0", "huggingface_hub") / "python"
        folder.mkdir()
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            full = Path(scratch, "full.gguf")
            run(python, HERE / "convert.py", model, scratch, full)
            run(_programs() / "llama-quantize", full, folder / "model.gguf", "Q8_0")

    return installed(model.partition("/")[2], model, build) / "model.gguf"


@contextmanager
def _serve(model, variables, options):
    port, name = free_port(), model.partition("/")[2]
    command = [_programs() / "llama-server", "-m", _weights(model), "--alias", name, *options]
    command += ["--host", "127.0.0.1", "--port", port, "-np", 1, "-t", 1, "--cache-ram", 0]
    with tempfile.NamedTemporaryFile(suffix=".log") as log:
        environment = {**os.environ, "MKL_NUM_THREADS": "1"}
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, env=environment)
        try:
            deadline = time.monotonic() + 180
            while not _is_healthy(port):
                assert process.poll() is None, Path(log.name).read_text(errors="replace")[-3000:]
                assert time.monotonic() < deadline, "llama-server did not start."
                time.sleep(0.2)
            yield LlamaServer(f"http://127.0.0.1:{port}/v1", name, variables, Path(log.name))
        finally:
            process.kill()
            process.wait()


def _is_healthy(port):
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
    except OSError:
        return False
