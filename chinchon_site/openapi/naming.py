"""Reshapes the schema for generators of clients, which make a class of each inline type.

The schema allows the same values, except that enums listed in `growing` accept any string in a
response, so that a new value does not break a generated client.
"""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from chinchon_site.openapi.operations import Json, reference

_catalogue = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))
NAMES: dict[str, str] = _catalogue["names"]
GROWING: list[str] = _catalogue["growing"]
# The keys that define a type. Other keys, such as `description`, belong to the field.
SHAPE = ("type", "enum", "properties", "required", "additionalProperties")


class Use(NamedTuple):
    """The schema of a field or a parameter, or a part of it."""

    owner: str
    field: str
    node: Json
    in_request: bool
    is_alternative: bool = False


def name_changes(text: str) -> str:
    """Renames the bodies of PATCH, in a schema's JSON.

    >>> name_changes("PatchedNewClubRequest, PatchedClubMemberChangesRequest")
    'ClubChangesRequest, ClubMemberChangesRequest'
    """
    return re.sub(r"\bPatched(?:New)?(\w+?)(?:Changes)?Request\b", r"\1ChangesRequest", text)


def share_types(schema: Json) -> None:
    """Makes a component of each set of choices and each inline object. Equal ones share it."""
    components = schema["components"]["schemas"]
    alike: dict[str, list[Use]] = defaultdict(list)
    for use in list(_uses(schema)):
        _describe_default(use.node)
        use.node.pop("x-spec-enum-id", None)
        choices = use.node.get("enum", ())
        # openapi-python-client cannot read past a constant to the next alternative.
        if len(choices) == 1 and not use.is_alternative:
            use.node["const"] = use.node.pop("enum")[0]
        elif "properties" in use.node or (choices and use.node.get("type") != "boolean"):
            alike[_identity(use)].append(use)
    for uses in alike.values():
        name = _name(uses)
        if name in components:
            raise ValueError(f"Two types are called {name}. Name one of them in names.toml.")
        components[name] = _shape(uses[0].node)
        for use in uses:
            _refer(use, name)
    schema["components"]["schemas"] = dict(sorted(components.items()))


def _uses(schema: Json) -> Iterator[Use]:
    for name, component in schema["components"]["schemas"].items():
        for field, node in component.get("properties", {}).items():
            yield from _within(Use(name, field, node, name.endswith("Request")))
    for methods in schema["paths"].values():
        for operation in methods.values():
            for each in operation.get("parameters", ()):
                yield from _within(
                    Use(operation["operationId"], each["name"], each["schema"], True)
                )


def _within(use: Use) -> Iterator[Use]:
    yield use
    if "items" in use.node:
        yield from _within(use._replace(node=use.node["items"]))
    for node in use.node.get("oneOf", ()):
        yield from _within(use._replace(node=node, is_alternative=True))
    for field, node in use.node.get("properties", {}).items():
        yield from _within(use._replace(field=field, node=node))


def _describe_default(node: Json) -> None:
    """openapi-typescript would make a field that has a default required."""
    if (default := node.pop("default", "")) != "":
        note = f"`{json.dumps(default)}` if left out."
        node["description"] = f"{node.get('description', '')} {note}".strip()


def _identity(use: Use) -> str:
    if "properties" in use.node:
        return json.dumps(_shape(use.node), sort_keys=True)
    choices = sorted(_shape(use.node)["enum"])
    # Enums of equal strings are one type. Enums of equal numbers are, only if their field is too.
    return repr(choices if isinstance(choices[0], str) else (use.field, choices))


def _shape(node: Json) -> Json:
    """The type without null: being nullable belongs to the field."""
    shape = {key: node[key] for key in SHAPE if key in node}
    if isinstance(shape.get("type"), list):
        (shape["type"],) = set(shape["type"]) - {"null"}
    if "enum" in shape:
        shape["enum"] = [choice for choice in shape["enum"] if choice is not None]
    return shape


def _name(uses: list[Use]) -> str:
    for use in uses:
        if name := NAMES.get(f"{use.owner}.{use.field}"):
            return name
    use = min(uses, key=lambda use: (use.in_request, use.owner[0].islower(), len(use.owner)))
    words = [use.owner.removesuffix("Request"), *use.field.split("_")]
    return "".join(word[:1].upper() + word[1:] for word in words)


def _refer(use: Use, name: str) -> None:
    others = [{"type": "string"}] if name in GROWING and not use.in_request else []
    if "null" in use.node.get("type", ()):
        others.append({"type": "null"})
    for key in SHAPE:
        use.node.pop(key, None)
    use.node.update({"anyOf": [reference(name), *others]} if others else reference(name))
