"""Parse a template into Jinja's tree. Nothing here compiles or runs one."""

import re

from jinja2 import Environment, TemplateSyntaxError, nodes

from smarthome.configuration.contents import Configuration
from smarthome.jinja.cases import is_sentence
from smarthome.jinja.memory import get_memory
from smarthome.work_budget import spend

MAX_TEMPLATE_LENGTH = 100_000
CHARACTERS_FOR_A_STEP = 30
PUNCTUATION = re.compile(r"[^\w\s]")  # Each mark costs a step, since it makes about one token.

_environment = Environment(extensions=["jinja2.ext.loopcontrols", "jinja2.ext.do"])


def has_template(text: str) -> bool:
    return "{" in text and ("{{" in text or "{%" in text or "{#" in text)


def parse_template(text: str, configuration: Configuration) -> nodes.Template | None:
    """Return a template's tree, or None if it is not valid or too large."""
    trees = get_memory(configuration).trees
    if text not in trees:
        trees[text] = _parse(text)
    return trees[text]


def prints_sentences(tree: nodes.Template) -> bool:
    """Say whether a template is a message for people, of which only the sources matter."""
    waiting: list[nodes.Node] = list(tree.body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, nodes.TemplateData) and is_sentence(node.data):
            return True
        if isinstance(node, nodes.Stmt):
            waiting.extend(node.iter_child_nodes())
    return False


def _parse(text: str) -> nodes.Template | None:
    if len(text) > MAX_TEMPLATE_LENGTH:
        return None
    spend(len(text) // CHARACTERS_FOR_A_STEP + len(PUNCTUATION.findall(text)))
    try:
        return _environment.parse(text)
    except (TemplateSyntaxError, RecursionError, ValueError):
        return None
