"""An evaluation as JSON."""

from collections.abc import Mapping

from ripplenote.evaluation.results import Calibration, Evaluation, Row, Trial, Writer
from ripplenote.evaluation.statistics import Estimate


def evaluation_json(evaluation: Evaluation) -> dict[str, object]:
    judges = [_calibration(calibration) for calibration in evaluation.outcome.calibrations]
    document: dict[str, object] = {"schema": 1, "task": evaluation.task}
    if evaluation.task == "judge":
        document |= judges[0] | {"judges": judges}
    elif evaluation.task == "messages":
        document["judge"] = judges[0] if judges else None
    cap = evaluation.cap
    return document | {
        "head": evaluation.head,
        "commits": evaluation.commits,
        "complete": evaluation.complete,
        "results": [_row(row) for row in evaluation.outcome.rows],
        "cases": [_trial(trial) for trial in evaluation.trials],
        "left_out": dict(evaluation.left_out),
        "tokens": evaluation.spent.tokens,
        "cost": evaluation.spent.cost,
        "cap": {"tokens": cap[0], "cost": cap[1]} if cap else None,
        "reused": evaluation.reused,
        "warnings": list(evaluation.warnings),
    }


def _calibration(calibration: Calibration) -> dict[str, object]:
    return {
        "model": calibration.judge,
        "reliable": calibration.reliable,
        "controls": _estimates(calibration.controls),
        "commits": calibration.commits,
        "separated": calibration.separated,
        "reasons": list(calibration.faults),
    }


def _estimates(estimates: Mapping[str, Estimate]) -> dict[str, object]:
    return {
        key: {
            "mean": round(estimate.value, 4),
            "interval": estimate.interval and [round(end, 4) for end in estimate.interval],
        }
        for key, estimate in estimates.items()
    }


def _writer(writer: Writer) -> dict[str, object]:
    return {"writer": writer.name, "kind": writer.kind, "variant": writer.variant}


def _row(row: Row) -> dict[str, object]:
    per_case = None
    if row.typical:
        usage, seconds = row.typical
        per_case = {"tokens": usage.tokens, "cost": usage.cost, "seconds": round(seconds, 2)}
    return _writer(row.writer) | {
        "scores": _estimates(row.scores),
        "cases": len(row.trials),
        "failures": row.failures,
        "per_case": per_case,
    }


def _trial(trial: Trial) -> dict[str, object]:
    return _writer(trial.writer) | {
        "commit": trial.commit.sha,
        "path": trial.path,
        "expected": trial.expected,
        "actual": trial.actual,
        "scores": {key: round(value, 4) for key, value in trial.scores.items()},
        "note": trial.note,
        "failure": trial.failure,
    }
