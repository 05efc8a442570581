import doctest
import importlib
import pkgutil
from pathlib import Path

import nbclient
import nbformat

import grundy

ROOT = Path(__file__).resolve().parents[3]


def test_the_manual_prints_what_it_shows():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.failed == 0 and result.attempted > 20


def test_the_docstrings_print_what_they_show():
    modules = [importlib.import_module(f"grundy.{each.name}") for each in pkgutil.iter_modules(grundy.__path__)]
    results = [doctest.testmod(module, extraglobs=vars(grundy)) for module in [grundy, *modules]]
    assert sum(result.failed for result in results) == 0 and sum(result.attempted for result in results) > 8


def test_every_public_name_has_a_docstring():
    assert [name for name in grundy.__all__ if not getattr(grundy, name).__doc__] == []


def test_the_notebook_runs_and_shows_its_results():
    notebook = nbformat.read(ROOT / "examples/python/bacterial.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=600).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in data for data in shown) == 2
    assert sum("text/html" in data for data in shown) == 2
    assert any("4/3*n + 2/9 - 2/9*(1/4)^n" in data.get("text/plain", "") for data in shown)
