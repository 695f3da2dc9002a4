"""Every way to get the program runs the main job, away from this checkout."""

import json
import os
import shutil
import sys

import pytest

from tests.rigs import tools
from tests.rigs.packaging import copy_project, locked_wheels
from tests.rigs.repos import Repo

pytestmark = pytest.mark.real


@pytest.fixture
def source(tmp_path):
    project = Repo(copy_project(tmp_path / "source"))
    project.commit("Everything")
    return project.path


@pytest.fixture
def main_job(repo, github, tmp_path):
    """Call it with `start(folder, variables)`, which runs the job in a shallow checkout."""

    def check(start):
        repo.commit("feat: add totals", {"cart.py": "def total(prices):\n    return 0\n"})
        repo.git("tag", "v1.0.0")
        repo.branch("fix")
        fixed = {"cart.py": "def total(prices):\n    return sum(prices)\n"}
        repo.commit("Sum", {**fixed, "pay.py": "import cart\n\ndef pay():\n    cart.total([])\n"})
        pull = github.open_pull("fix", "fix: sum the prices")

        def run_event(event):
            folder = github.checkout(tmp_path / "jobs" / event.name, event.sha)
            start(folder, github.environment() | event.environment(tmp_path / "jobs" / "runner"))

        run_event(github.events.pull_request(pull))
        repo.git("tag", "v1.0.1", github.squash(pull))
        run_event(github.events.push("refs/tags/v1.0.1"))
        [comment], [release] = github.comments, github.releases
        assert "sum the prices" in comment.body
        assert "sum the prices" in release.body.lower()

    return check


@pytest.mark.parametrize("form", ["wheel", "git URL"])
def test_pip_install(form, source, main_job, repo, tmp_path):
    tools.run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, program = (tmp_path / "venv/bin" / name for name in ("pip", "ripplenote"))
    offline = ("-q", "--no-index", "--find-links", locked_wheels())
    wanted = f"git+{source.as_uri()}"
    if form == "wheel":
        tools.run(pip, "wheel", *offline, "--no-deps", "-w", tmp_path / "dist", source)
        [wanted] = (tmp_path / "dist").iterdir()
    tools.run(pip, "install", *offline, "--no-compile", wanted)
    shutil.rmtree(source)

    main_job(lambda folder, env: tools.run(program, "action", cwd=folder, env=os.environ | env))

    assert "Wrote" in tools.run(program, "init", cwd=repo.path)
    edges = json.loads(tools.run(program, "graph", "--format", "json", cwd=repo.path))["edges"]
    assert [(edge["callee"], edge["source"]) for edge in edges] == [("cart.py::total", "pycg")]


def debian_root():
    """Stands in for the official Python image, so that no registry is needed."""
    if not (shutil.which("buildah") and shutil.which("debootstrap")):
        tools.run("apt-get", "update")
        tools.run("apt-get", "install", "-y", "--no-install-recommends", "buildah", "debootstrap")

    def build(folder):
        listed = ("apt-get", "indextargets", "--format", "$(REPO_URI)", "Codename: bookworm")
        mirror = tools.run(*listed).split()[:1]
        packages = "--include=python3,python3-venv,git"
        tools.run("debootstrap", "--variant=minbase", packages, "bookworm", folder, *mirror)

    return tools.installed("debian", "bookworm", build)


@pytest.mark.skipif(os.getuid() != 0, reason="debootstrap and buildah's chroot need root")
def test_the_image(source, main_job, tmp_path):
    root, wheels = debian_root(), locked_wheels("3.11")
    storage = ("--root", tmp_path / "images", "--runroot", tmp_path / "run")

    def buildah(*arguments):
        isolated = os.environ | {"BUILDAH_ISOLATION": "chroot"}
        return tools.run("buildah", *storage, "--storage-driver=vfs", *arguments, env=isolated)

    base = buildah("from", "scratch").strip()
    buildah("add", "-q", base, root, "/")
    settings = ("PATH=/usr/bin:/bin", "PIP_NO_INDEX=1", "PIP_FIND_LINKS=/wheels")
    buildah("config", *(f"--env={setting}" for setting in settings), base)
    buildah("commit", "-q", "--rm", base, "localhost/base")
    options = ("--pull-never", "--build-arg", "BASE=localhost/base", "-v", f"{wheels}:/wheels:ro")
    buildah("build", *options, "-t", "localhost/ripplenote", source)
    container = buildah("from", "--pull-never", "localhost/ripplenote").strip()
    config = json.loads(buildah("inspect", container))["OCIv1"]["config"]

    def start(folder, variables):
        tools.run("chown", "-R", "1001", folder)  # As on a runner.
        mounts = ("-v", f"{folder.parent}:{folder.parent}", "--workingdir", folder)
        passed = (f"--env={name}={value}" for name, value in variables.items())
        buildah("run", *mounts, *passed, container, "--", *config["Entrypoint"], *config["Cmd"])

    try:
        main_job(start)
    finally:
        shutil.rmtree(tmp_path / "images")
