"""Finds, in a module's source, marked text that could not be extracted or translated properly."""

import ast
from string import Formatter

from bot.locales.extract import called_name, literal

# Which arguments of each marking function are templates.
_TEMPLATES = {
    "_": [0],
    "N_": [0],
    "Phrase": [0],
    "pgettext": [1],
    "ngettext": [0, 1],
    "CountedPhrase": [0, 1],
}
_COUNTED = ("ngettext", "CountedPhrase")
_TRANSLATING = {"_", "ngettext", "pgettext"}
_NOT_TRANSLATING = {"N_", "Language", "speaking"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def faults(source):
    """Each fault's line and kind, in order."""
    tree = ast.parse(source)
    return sorted({*_bad_templates(tree), *_translated_at_import(tree), *_shadowed(tree)})


def _calls(nodes, names):
    return [node for node in nodes if isinstance(node, ast.Call) and called_name(node) in names]


def _bad_templates(tree):
    nodes = list(ast.walk(tree))
    assigned = _assignments(nodes)
    for call in _calls(nodes, _TEMPLATES):
        name = called_name(call)
        if len(call.args) != _TEMPLATES[name][-1] + 1 + (name in _COUNTED):
            yield call.lineno, "wrong number of positional arguments"
            continue
        if name == "pgettext" and literal(call.args[0]) is None:
            yield call.lineno, "not a plain literal"
        for argument in (call.args[index] for index in _TEMPLATES[name]):
            if literal(argument) is not None:
                yield from _bad_placeholders(call, literal(argument))
            elif name in ("N_", "pgettext") or _is_unmarked(argument, assigned):
                yield call.lineno, "not a plain literal"
            elif isinstance(argument, ast.Name) and len(values := assigned.get(argument.id, [])) == 1:
                for marked in _calls(values, {"N_"}):
                    yield from _bad_placeholders(call, literal(marked.args[0]) or "")


def _assignments(nodes):
    assigned = {}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name):
                    assigned.setdefault(target.id, []).append(node.value)
    return assigned


def _is_unmarked(node, assigned):
    """Whether this gives text that the catalogue can't hold. Names are followed once, within the module."""
    match node:
        case ast.Constant(value=str()) | ast.JoinedStr() | ast.BinOp():
            return True
        case ast.Name(id=name) if name.isupper() or len(assigned.get(name, [])) == 1:
            return any(_is_unmarked(value, {}) for value in assigned.get(name, []))
        case ast.Call(func=ast.Attribute(attr="get", value=table), args=[_, *default]):
            parts = [table, *default]
        case ast.Call():
            return called_name(node) in {"format", "join", "replace", *_TRANSLATING}
        case ast.IfExp():
            parts = [node.body, node.orelse]
        case ast.Subscript():
            parts = [node.value]
        case ast.Dict() | ast.BoolOp():
            parts = node.values
        case ast.Tuple() | ast.List():
            parts = node.elts
        case _:
            parts = []
    return any(_is_unmarked(part, assigned) for part in parts)


def _bad_placeholders(call, template):
    try:
        fields = {field for _text, field, *_format in Formatter().parse(template) if field is not None}
    except ValueError:
        yield call.lineno, "unbalanced braces"
        return
    given = {keyword.arg for keyword in call.keywords} | (
        {"count"} if called_name(call) in _COUNTED else set()
    )
    filled_elsewhere = called_name(call) == "N_" or None in given
    if not all(field.isidentifier() for field in fields):
        yield call.lineno, "placeholder without a plain name"
    elif fields - given and not filled_elsewhere:
        yield call.lineno, "unfilled placeholder"


def _body(function):
    return function.body if isinstance(function.body, list) else [function.body]


def _run_with(nodes):
    """These nodes and all that runs when they do: a function's defaults and decorators, but not its body."""
    for node in nodes:
        yield node
        if isinstance(node, _FUNCTIONS):
            yield from _run_with([node.args, *getattr(node, "decorator_list", [])])
        else:
            yield from _run_with(ast.iter_child_nodes(node))


def _translated_at_import(tree):
    translating = _TRANSLATING | {
        alias.asname or alias.name
        for node in tree.body
        if isinstance(node, ast.ImportFrom) and node.module == "bot.locales"
        for alias in node.names
        if alias.name not in _NOT_TRANSLATING
    }
    called_by = {
        node.name: {called_name(inner) for inner in _run_with(node.body) if isinstance(inner, ast.Call)}
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
    }
    while callers := {name for name, called in called_by.items() if called & translating} - translating:
        translating |= callers
    for call in _calls(_run_with(tree.body), translating):
        yield call.lineno, "translated at import time"


def _bindings(nodes):
    """Where these nodes bind `_` in the scope that they stand in."""
    for node in nodes:
        if isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store):
            yield node
        elif not isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS)):
            yield from _bindings(ast.iter_child_nodes(node))


def _shadowed(tree):
    for scope in ast.walk(tree):
        if isinstance(scope, _FUNCTIONS):
            parameters = [node for node in ast.walk(scope.args) if isinstance(node, ast.arg)]
            bindings = [*(node for node in parameters if node.arg == "_"), *_bindings(_body(scope))]
        elif isinstance(scope, _COMPREHENSIONS):
            bindings = list(_bindings(loop.target for loop in scope.generators))
        elif scope is tree:
            bindings = list(_bindings(tree.body))
        else:
            continue
        if bindings and _calls(ast.walk(scope), {"_"}):
            yield bindings[0].lineno, "shadows _"
