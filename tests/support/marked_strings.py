"""Finds the strings that are marked for translation, without the help of xgettext.

xgettext passes in silence over what it cannot read, such as a call inside an f-string.
"""

import ast
import re
from typing import NamedTuple

from django.template.base import Lexer, TokenType

FUNCTION = re.compile(r"n?p?gettext(_lazy|_noop)?")
LITERAL = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
SCRIPT_CALL = re.compile(rf"(?<!function )\b(n?p?gettext)\(\s*((?:{LITERAL}\s*[,+]?\s*)*)(.)")


class Marked(NamedTuple):
    context: str | None
    text: str


class Unreadable(NamedTuple):
    """Marked in such a way that no catalogue could translate it."""

    source: str


def in_python(source):
    tree = ast.parse(source)
    imported = {
        alias.asname: alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    run_later = {
        inner
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        for part in (node.body if isinstance(node.body, list) else [node.body])
        for inner in ast.walk(part)
    }
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        if not (function := FUNCTION.fullmatch(imported.get(name, name))):
            continue
        is_translated_at_import = not function[1] and call not in run_later
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        marked = None if is_translated_at_import else _marked(function[0], texts)
        yield marked or Unreadable(ast.unparse(call))


def in_script(source):
    for call in SCRIPT_CALL.finditer(source):
        function, literals, following = call.groups()
        # Python too joins literals that stand side by side.
        joined = re.sub(rf"({LITERAL})\s*\+?", r"\1", literals)
        texts = ast.literal_eval(f"[{joined}]")
        is_whole = following == ")" or literals.rstrip().endswith(",")
        yield (is_whole and _marked(function, texts)) or Unreadable(call[0])


def in_template(source):
    """`blocktranslate` holds only literal text, so it cannot be missed in a file that is read."""
    for token in Lexer(source).tokenize():
        if token.token_type not in (TokenType.BLOCK, TokenType.VAR):
            continue
        for literal in re.findall(rf"\b_\(({LITERAL})\)", token.contents):
            yield Marked(None, literal[1:-1].replace("%", "%%"))
        if re.match(r"trans(late)? ", token.contents):
            text = re.match(rf"\w+ ({LITERAL})", token.contents)
            context = re.search(rf" context ({LITERAL})", token.contents)
            if text:
                yield Marked(context and context[1][1:-1], text[1][1:-1].replace("%", "%%"))
            else:
                yield Unreadable(token.contents)


def _marked(function, arguments):
    has_context, has_plural = "pgettext" in function, function.startswith("n")
    wanted = 1 + has_context + has_plural
    texts = arguments[:wanted]
    if len(texts) < wanted or None in texts:
        return None
    return Marked(*texts[:2]) if has_context else Marked(None, texts[0])
