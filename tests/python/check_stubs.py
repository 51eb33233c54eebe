"""Compares _core.pyi with the module. mypy's stubtest cannot see into nanobind's functions."""

import ast
import re
import sys
from pathlib import Path

from carom import _core


def plain(annotation):
    """One spelling for a type, from the stub or from nanobind."""
    text = re.sub(r"\b(carom\._core|collections\.abc)\.", "", ast.unparse(annotation))
    text = text.replace("_Cell", "tuple[int, int]")
    is_opaque = re.match(r"_Fields|dict|Callable|object|NDArray|(numpy\.)?ndarray", text)
    return "any" if is_opaque else text


def parameters(function):
    every = function.args.posonlyargs + function.args.args
    return [plain(one.annotation) for one in every if one.arg != "self"]


def in_stub(body, prefix=""):
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from in_stub(node.body, f"{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            yield prefix + node.name, parameters(node)
        elif isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            yield node.target.id, plain(node.annotation)


def in_module(scope, prefix=""):
    for name, value in vars(scope).items():
        if isinstance(value, type):
            yield from in_module(value, f"{name}.")
        elif hasattr(value, "__nb_signature__"):
            ((signature, *_),) = value.__nb_signature__
            head = re.sub(r"ndarray\[.*\]", "ndarray", signature.rpartition(" -> ")[0])
            yield prefix + name, parameters(ast.parse(f"{head}: ...").body[0])
        elif not name.startswith("_"):
            yield name, type(value).__name__


if __name__ == "__main__":
    stub = dict(in_stub(ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text()).body))
    module = dict(in_module(_core))
    wrong = sorted(name for name in {*stub, *module} if stub.get(name) != module.get(name))
    for name in wrong:
        print(f"{name}: the stub has {stub.get(name)}, and the module {module.get(name)}")
    sys.exit(bool(wrong))
