"""Which of a project's source files cannot be read whole."""

from pathlib import Path

from benchmarks.workspaces import cold_workspace
from ripplenote.analysis.ranges import snapshot_at


def unparsed_files(folder: Path, rev: str) -> list[str]:
    """Tests and examples are left out: some are invalid on purpose."""
    with cold_workspace(folder) as workspace:
        snapshot = snapshot_at(workspace, workspace.repo.commit(rev))
        paths = [path for path in snapshot.tree.blobs if snapshot.role(path) == "source"]
        outlines = ((path, snapshot.outline(path)) for path in paths)
        return [f"{path}: {found.problem}" for path, found in outlines if found and found.problem]
