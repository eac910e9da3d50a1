"""What Privet knows about homes, kept as data in the YAML files beside this one."""

from importlib.resources import files
from typing import Any

from recommender.base.yaml_files import load_yaml

TRANSLATED_TABLES = ("devices", "channel_kinds", "policies", "situations")
TRANSLATED_FIELDS = ("label", "text", "on", "off", "ask", "unless", "begins", "lead")


def read_table(name: str) -> bytes:
    return files(__name__).joinpath(f"{name}.yaml").read_bytes()


def collect_translatable_texts() -> set[str]:
    """Collect the tables' texts that people read, so that they can be translated."""
    texts: set[str] = set()
    for name in TRANSLATED_TABLES:
        sections, _root = load_yaml(read_table(name))
        for rows in sections.values():
            for row in rows:
                texts.update(_list_texts(row))
    return texts


def _list_texts(row: dict[str, Any]) -> list[str]:
    texts = [row.get(field) for field in TRANSLATED_FIELDS]
    texts.extend(row.get("levels", {}).values())
    return [text for text in texts if text]
