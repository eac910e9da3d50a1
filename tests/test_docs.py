"""The manual's links, file names and examples stay true as the code moves."""

import re
import sys
from textwrap import dedent
from types import ModuleType

import pytest

import recommender
from recommender.learners import methods
from tests.needs import ROOT
from tests.samples import as_data, planted_rows

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text()
SOURCE_PATH = re.compile(r"`((?:recommender|smarthome|surveys|webapp|templates|static|tests|benchmarks)/[\w/.]*)`")


def list_anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def find_examples(heading):
    section = ARCHITECTURE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [dedent(code) for code in re.findall(r"```python\n(.*?) *```", section, re.DOTALL)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_source_paths_lead_somewhere(page):
    # What looks like a link between backticks is an example of Markdown.
    prose = re.sub(r"`!?\[[^`\n]*\)`", "", page.read_text())
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        path, _hash, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            assert anchor in list_anchors(target), link
    for path in SOURCE_PATH.findall(page.read_text()):
        assert (ROOT / path).exists(), path


def test_each_module_in_the_table_of_papers_exists():
    paths = re.findall(r"`([\w./]+(?:\.py|\.yaml|/))`", (ROOT / "docs/papers.md").read_text())
    assert len(paths) > 20
    for path in paths:
        assert any((ROOT / package / path).exists() for package in (".", "recommender", "smarthome")), path


def test_a_name_is_defined_in_the_file_that_the_architecture_gives():
    mentions = re.findall(r"`(?:\w+\.)?(\w+)` in\s+`([\w/]+\.py)`", ARCHITECTURE)
    assert len(mentions) > 5
    for name, path in mentions:
        assert re.search(rf"(def |class |\n){name}\b", (ROOT / path).read_text()), (name, path)


def test_the_worked_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    (script,) = find_examples("A worked example")
    variables = {}
    exec(script, variables)
    assert variables["bundle"].domain.existing.size == 6


def test_the_example_of_a_new_method_learns(monkeypatch):
    source, row = find_examples("Adding a method")
    module = ModuleType("recommender.learners.share_clustering")
    exec(source, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    method = eval(row, vars(methods))
    monkeypatch.setitem(methods.METHODS, method.key, method)

    data = as_data(planted_rows())
    grouped = recommender.evaluate(data, method="share", profiles=3)
    one_tree = recommender.evaluate(data, method="tree")
    assert grouped.accuracy > one_tree.accuracy
