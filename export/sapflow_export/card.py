"""The model card: what the model is for, what it learned from, and its limits."""

from typing import Any

from sapflow_training.checkpoints import Checkpoint

CARD_FILE = "README.md"

_ABOUT = {
    "encoder": (
        "A GraphCodeBERT encoder that maps a function with its data flow, or a query, to a unit vector. "
        "It ranks search results and judges borderline clones.",
        "It understands English queries only, and reads a long function a window at a time. "
        "A high score means like words, not like behaviour: it does not tell a function from its faulty copy.",
    ),
    "summariser": (
        "A TreeBERT encoder-decoder that reads a function's syntax paths and writes an English sentence or a name.",
        "It writes English only, reads only the start of a long function, and does not see what that calls. "
        "It leans on names, and a fluent sentence can still be wrong.",
    ),
    "translator": (
        "A GraphCodeBERT encoder-decoder that translates one method between Java and C#.",
        "It knows few library names, and sees no other method or field. "
        "Its output can fail to compile or behave differently.",
    ),
    "repair": (
        "A GraphCodeBERT encoder-decoder that suggests a fix for one Java method.",
        "It sees one file and no specification, so it finds slips that look odd and not wrong logic that looks usual. "
        "It also questions some correct code. Its fixes are checked for syntax and scope, and never run.",
    ),
}


def card(checkpoint: Checkpoint, parity_error: float, credits: str) -> str:
    purpose, limits = _ABOUT[checkpoint.task]
    millions = sum(parameter.numel() for parameter in checkpoint.model.parameters()) / 1e6
    sections = [
        f"# Sapflow {checkpoint.task}\n\n{purpose}",
        f"It has {millions:.1f} million parameters, with matrices in int8. "
        f"On the export's samples it differs from the float model by at most {parity_error:.4f}.",
        "## Training",
        *(map(_run, checkpoint.history) if checkpoint.history else ["Converted as it was, without training here."]),
        *([f"## Data and licences\n\n{credits.strip()}"] if credits else []),
        f"## Limits\n\n{limits}",
    ]
    return "\n\n".join(sections) + "\n"


def _run(run: dict[str, Any]) -> str:
    rows = {
        "preset": run["preset"],
        "steps": f"{run['steps']:,} of {run['recipe']['batch_size']} examples, in {run['minutes']:.0f} minutes",
        **({"hardware": run["hardware"]} if "hardware" in run else {}),
        **run["data"],
        **{f"validation {name}": value for name, value in run["validation"].items()},
    }
    lines = (
        f"| {name.replace('_', ' ')} | {', '.join(value) if isinstance(value, list) else value} |"
        for name, value in rows.items()
    )
    return "\n".join(("| | |", "|---|---|", *lines))
