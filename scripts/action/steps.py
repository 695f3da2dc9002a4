"""The steps of action.yml. They start before any install, so they import nothing of ours."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
LOCK = SOURCE / "requirements" / "runtime.txt"
HOME = Path(os.environ["RUNNER_TEMP"], "ripplenote")
NEEDED = HOME / "requirements.txt"
WHEELS = HOME / "wheels"
ENVIRONMENT = HOME / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CACHE = Path(os.environ.get("RIPPLENOTE_CACHE_DIR") or HOME / "cache")
EVENT = os.environ.get("GITHUB_EVENT_NAME")

VARIABLES_BY_INPUT = {
    "INPUT_GITHUB_TOKEN": "GITHUB_TOKEN",
    "INPUT_OPENAI_API_KEY": "OPENAI_API_KEY",
    "INPUT_OPENAI_BASE_URL": "OPENAI_BASE_URL",
    "INPUT_MODEL": "RIPPLENOTE_MODEL",
}
# What a job may have set up for its own installs. Its index, proxy and certificates still apply.
JOB_PIP_SETTINGS = ("CONSTRAINT", "NO_BINARY", "PREFIX", "REQUIRE_VIRTUALENV", "TARGET", "USER")


def plan() -> int:
    # GitHub refuses saves from the other events, and no later run can read what a tag saved.
    may_save = EVENT in ("pull_request", "push", "schedule", "workflow_dispatch")
    is_tag = os.environ.get("GITHUB_REF", "").startswith("refs/tags/")
    set_outputs(
        {
            "python": Path(sys.executable).as_posix(),
            "wheels": WHEELS.as_posix(),
            "wheels-key": wheels_key(),
            "cache": CACHE.as_posix(),
            "restored": str(any(CACHE.glob("*.sqlite"))).lower(),
            "may-save": str(may_save and not is_tag).lower(),
        }
    )
    return 0


def install() -> int:
    stamp = ENVIRONMENT / "installed"
    if not stamp.is_file() or stamp.read_text() != wheels_key():
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=not has_pip())
        NEEDED.write_text(needed_requirements(), encoding="utf-8")
        if not (WHEELS.is_dir() and install_wheels(quietly=True)):
            shutil.rmtree(WHEELS, ignore_errors=True)
            if not (pip("download", "--dest", str(WHEELS)) and install_wheels()):
                fix = "check that the runner can reach PyPI, or set PIP_INDEX_URL to a mirror"
                print(f"::error::Ripplenote's packages could not be installed; {fix}.")
                return 1
        stamp.write_text(wheels_key())
    copy_package()
    return 0


def run() -> int:
    # An empty input leaves the job's own variable in force.
    inputs = {name: os.environ.get(source) for source, name in VARIABLES_BY_INPUT.items()}
    variables = {name: value for name, value in inputs.items() if value}
    environment = {**os.environ, **variables, "RIPPLENOTE_CACHE_DIR": str(CACHE)}
    before = cache_digest()
    status = subprocess.call([PYTHON, "-I", "-m", "ripplenote", "action"], env=environment)
    if (after := cache_digest()) != before:
        set_outputs({"cache-digest": after})
    return status


def needed_requirements() -> str:
    """All but cryptography, which only signs an App's login and has no wheel for Intel Macs."""
    return re.sub(r"(?m)^cryptography==.*\n(?: .*\n)*", "", LOCK.read_text(encoding="utf-8"))


def wheels_key() -> str:
    lock = hashlib.sha256(needed_requirements().encode()).hexdigest()[:16]
    platform = sysconfig.get_config_var("SOABI") or sys.implementation.cache_tag
    return f"ripplenote-wheels-{sysconfig.get_platform()}-{platform}-{lock}"


def has_pip() -> bool:
    """Whether this Python's pip can install into another, which saves copying pip there."""
    from importlib.metadata import version

    return find_spec("pip") is not None and int(version("pip").split(".")[0]) >= 23


def install_wheels(*, quietly: bool = False) -> bool:
    # A run imports a small part of the code, and compiling the rest takes longer than the run.
    local = ("--no-index", "--find-links", str(WHEELS), "--no-compile", "--no-warn-script-location")
    return pip("install", *local, quietly=quietly)


def pip(*arguments: str, quietly: bool = False) -> bool:
    program = [sys.executable, "-I", "-m", "pip", "--python", str(PYTHON)]
    command = [
        *(program if has_pip() else [str(PYTHON), "-I", "-m", "pip"]),
        *arguments,
        *("--quiet", "--disable-pip-version-check", "--no-input", "--no-cache-dir"),
        *("--require-hashes", "--only-binary", ":all:", "--no-deps", "--requirement", str(NEEDED)),
    ]
    # pip starts a second Python that is not isolated, so the job's PYTHON* variables go too.
    dropped = ("PYTHON", *(f"PIP_{name}" for name in JOB_PIP_SETTINGS))
    environment = {k: v for k, v in os.environ.items() if not k.startswith(dropped)}
    done = subprocess.run(command, cwd=HOME, env=environment, capture_output=quietly)
    return done.returncode == 0


def copy_package() -> None:
    """What installing its wheel would do, without downloading a build tool to make one."""
    import tomllib

    paths = {"base": str(ENVIRONMENT), "platbase": str(ENVIRONMENT)}
    packages = Path(sysconfig.get_path("purelib", "venv", paths))
    shutil.rmtree(packages / "ripplenote", ignore_errors=True)
    compiled = shutil.ignore_patterns("__pycache__")
    shutil.copytree(SOURCE / "bot" / "ripplenote", packages / "ripplenote", ignore=compiled)
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    metadata = packages / "ripplenote.dist-info" / "METADATA"
    metadata.parent.mkdir(exist_ok=True)
    metadata.write_text(f"Metadata-Version: 2.1\nName: ripplenote\nVersion: {project['version']}\n")


def cache_digest() -> str:
    """Of what is worth a new entry in the repository's cache quota."""
    digest = hashlib.sha256()
    for file in sorted(CACHE.glob("*.sqlite")):
        # Only its own pull request can read what a pull request saves, and parsing is cheap.
        if EVENT != "pull_request" or re.match("descriptions|replies", file.name):
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:16]


def set_outputs(outputs: dict[str, str]) -> None:
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as file:
        file.writelines(f"{name}={value}\n" for name, value in outputs.items())


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - The workflow chooses this Python.
        sys.exit("::error::Ripplenote needs Python 3.11 or later; raise `python-version`.")
    sys.exit({"plan": plan, "install": install, "run": run}[sys.argv[1]]())
