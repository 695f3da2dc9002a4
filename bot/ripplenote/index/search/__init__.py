"""Ranks files for a query, by its words and, with an embeddings model, by its meaning too."""

from dataclasses import dataclass, replace
from itertools import islice

from ripplenote.git.tree import Tree
from ripplenote.index.privacy import Privacy
from ripplenote.index.search.embeddings import Embeddings
from ripplenote.index.search.text_index import Hit, TextIndex
from ripplenote.llm.errors import ModelError
from ripplenote.workspace import Workspace

__all__ = ["Hit", "Results", "search"]

_SPARE_CANDIDATES = 200
_MEANING_SHARE = 0.3


@dataclass(frozen=True)
class Results:
    hits: tuple[Hit, ...]
    warnings: tuple[str, ...] = ()


def search(workspace: Workspace, tree: Tree, query: str, limit: int = 10) -> Results:
    """Scores run from 0 to 1, against the best match. Private files are never among the hits."""
    index, warnings = TextIndex(workspace, tree), []
    privacy = Privacy(workspace, tree)
    hits = _scaled(index.rank(query, max(limit, 0) + _SPARE_CANDIDATES))
    if query.strip() and (embeddings := embeddings_for(workspace)):
        files = [file for file in index.files() if privacy.is_indexed(file.path)]
        try:
            hits = _fused(hits, files, embeddings.similarities(query, files))
        except ModelError as error:
            warnings.append(f"Files were ranked by their words alone. {error}")
    # Asked again, as the index does not notice an uncommitted .llmignore in a subfolder.
    allowed = (hit for hit in hits if privacy.is_indexed(hit.path))
    return Results(tuple(islice(allowed, max(limit, 0))), (*warnings, *workspace.cache.warnings))


def embeddings_for(workspace: Workspace) -> Embeddings | None:
    model = workspace.models.for_role("embeddings") if workspace.use_model else None
    return Embeddings(model, workspace.cache.replies) if model else None


def _fused(by_words: list[Hit], files: list[Hit], similarities: list[float]) -> list[Hit]:
    # Cosines sit in a band that differs by model, so only the lead over the average counts.
    average = sum(similarities) / max(len(similarities), 1)
    leads = (max(similarity - average, 0) for similarity in similarities)
    by_meaning = _scaled(
        [replace(file, score=lead * file.score) for file, lead in zip(files, leads, strict=True)]
    )
    word_scores = {hit.path: hit.score * (1 - _MEANING_SHARE) for hit in by_words}
    fused = (
        replace(hit, score=hit.score * _MEANING_SHARE + word_scores.get(hit.path, 0))
        for hit in by_meaning
    )
    return _scaled(sorted((h for h in fused if h.score), key=lambda hit: (-hit.score, hit.path)))


def _scaled(hits: list[Hit]) -> list[Hit]:
    best = max((hit.score for hit in hits), default=0) or 1
    return [replace(hit, score=hit.score / best) for hit in hits]
