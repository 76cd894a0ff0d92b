"""Lists what the public imports of a checkout offer: python tests/golden/library.py CHECKOUT."""

import ast
import json
import re
import sys
from pathlib import Path

PUBLIC = ("engine", "bots", "arena")


def offered(checkout):
    """Each name, with what it gives, the arguments or fields that it takes, and those it needs."""
    found = {}
    for package in PUBLIC:
        for file in sorted(Path(checkout, "games", package).glob("*.py")):
            _read(ast.parse(file.read_text()).body, f"{package}.{file.stem}", found)
    return {name: shape for name, shape in found.items() if not re.search(r"\._(?!_)", name)}


def _read(body, prefix, found):
    for node in body:
        match node:
            case ast.FunctionDef(name=name, args=arguments, returns=gives):
                takes = [each.arg for each in arguments.args]
                needs = takes[: len(takes) - len(arguments.defaults)]
                found[f"{prefix}.{name}"] = [ast.unparse(gives), takes, needs]
            case ast.ClassDef(name=name, bases=bases):
                fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
                # Programs unpack a tuple, so it cannot grow.
                fixed = "NamedTuple" in map(ast.unparse, bases)
                needs = [each.target.id for each in fields if fixed or not each.value]
                found[f"{prefix}.{name}"] = ["class", [each.target.id for each in fields], needs]
                _read(node.body, f"{prefix}.{name}", found)
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                for each in ast.walk(target):
                    if isinstance(each, ast.Name):
                        found[f"{prefix}.{each.id}"] = ["value", [], []]


if __name__ == "__main__":
    print(json.dumps(offered(sys.argv[1])))
