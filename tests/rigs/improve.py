"""Replies of the scripted model to the steps of `improve`."""


def edits(*replacements, new=None, delete=(), plan="Do it."):
    """Each replacement is a path, the old text and the new."""
    return {
        "plan": plan,
        "edits": [
            dict(zip(("path", "old_text", "new_text"), r, strict=True)) for r in replacements
        ],
        "new_files": [{"path": path, "content": text} for path, text in (new or {}).items()],
        "deleted_files": list(delete),
    }


def choice(*files, symbols=()):
    return {"files": list(files), "symbols": list(symbols)}


def question(text="", *assumptions):
    return {"question": text, "assumptions": list(assumptions)}


def edit_requests(model):
    return [r for r in model.requests if "new_files" in (r.schema or {}).get("properties", ())]
