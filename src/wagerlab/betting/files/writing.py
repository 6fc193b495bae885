"""Writing a system's data as TOML."""

from collections.abc import Mapping

from wagerlab.betting.files.problems import SYSTEM_FILE
from wagerlab.core.toml.plain import Data, plain
from wagerlab.core.toml.problems import key_text, quoted


def to_toml(data: Mapping[str, object]) -> str:
    """Return a system's data as the text of a file, from which `from_toml` gives the same data back."""
    top = plain(data, SYSTEM_FILE)
    sections = []
    if (picks := top.get("picks")) and isinstance(picks, dict):
        sections.append(f"[picks]\n{_lines(top.pop('picks'))}")
    stages = top.get("stages")
    if stages and isinstance(stages, dict) and all(isinstance(stage, dict) for stage in stages.values()):
        sections += [
            f"[stages.{key_text(name)}]\n{_lines(stage)}" for name, stage in top.pop("stages").items()
        ]
    return "\n".join([_lines(top), *sections]).lstrip("\n")


def _lines(table: Data) -> str:
    return "".join(f"{key_text(key)} = {_written(key, value)}\n" for key, value in table.items())


def _written(key: str, value: object) -> str:
    if key == "rules" and value and isinstance(value, list):
        return "".join(["[\n", *(f"  {_inline(rule)},\n" for rule in value), "]"])
    return _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_text(key)} = {_inline(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return quoted(value) if isinstance(value, str) else str(value).lower()
