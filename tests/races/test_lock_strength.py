import ast
import tomllib

from tests.support.server import ROOT


def test_no_row_lock_holds_up_a_foreign_key():
    """PostgreSQL checks those at commit, and so would wait for a plain FOR UPDATE out of order."""
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["mypy"]["packages"]
    sources = {path: path.read_text() for name in packages for path in (ROOT / name).rglob("*.py")}
    locks = {
        f"{path.relative_to(ROOT)}:{node.lineno}": [ast.unparse(each) for each in node.keywords]
        for path, source in sources.items()
        if "select_for_update" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "select_for_update"
    }
    assert locks
    assert [where for where, options in locks.items() if "no_key=True" not in options] == []
