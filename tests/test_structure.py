"""What keeps the code easy to find one's way in."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def trees():
    files = (it for top in ("tutor", "exercises", "content") for it in (ROOT / top).rglob("*.py"))
    return {module_name(file): ast.parse(file.read_text(encoding="utf-8")) for file in files}


def module_name(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imports(tree):
    """Each module and name, wherever in the file it is imported."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, it.name) for it in node.names)
        elif isinstance(node, ast.Import):
            yield from ((it.name, "") for it in node.names)


def test_no_module_imports_itself_by_any_path(trees):
    graph = {
        name: {f"{it}.{part}" if f"{it}.{part}" in trees else it for it, part in imports(tree)}
        for name, tree in trees.items()
    }
    assert set(trees) <= set(TopologicalSorter(graph).static_order())


def test_a_class_that_another_file_uses_says_what_it_is(trees):
    used = {it for tree in trees.values() for it in imports(tree)}
    silent = [
        f"{name}.{node.name}"
        for name, tree in trees.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and (name, node.name) in used
        if not ast.get_docstring(node)
    ]
    assert silent == []
