"""The schema still offers all that each release's did. Only the names of components may change."""

import gzip
import json
import re
from copy import deepcopy
from pathlib import Path

import pytest

from chinchon_site.openapi.reference import openapi_schema

RELEASED = sorted(Path(__file__).parent.glob("openapi-*.json.gz"))
LIMITS = {"maximum": max, "maxLength": max, "maxItems": max, "minimum": min, "minLength": min}

# Changed on purpose, with an upgrade step in CHANGELOG.md.
RETIRED = re.compile(
    r"get /ws/v1/lobby/ (query changes|\?changes|.*<lobby>)|put /api/v1/me/email/ 403 guest_account"
)


def offered(schema):
    """Every route, parameter, field, type and choice; and what callers must send or keep within."""
    facts, demands = set(), {}

    def walk(node, where, sent):
        if "$ref" in node:
            node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]] | {
                key: value for key, value in node.items() if key != "$ref"
            }
        kinds = node.get("type", [])
        facts.update((where, "type", kind) for kind in ([kinds] if type(kinds) is str else kinds))
        choices = [node["const"]] if "const" in node else node.get("enum", ())
        facts.update((where, "choice", choice) for choice in choices)
        if "null" in kinds:
            facts.add((where, "choice", None))
        if sent:
            demands.update({(where, key): node[key] for key in LIMITS if key in node})
            demands.update({(where, "needs", name): True for name in node.get("required", ())})
        else:
            facts.update((where, "always has", name) for name in node.get("required", ()))
        for name, field in node.get("properties", {}).items():
            facts.add((where, "field", name))
            walk(field, f"{where}.{name}", sent)
        for kind, target in node.get("discriminator", {}).get("mapping", {}).items():
            walk({"$ref": target}, f"{where}<{kind}>", sent)
        if "discriminator" not in node:
            for part in [*node.get("oneOf", ()), *node.get("anyOf", ()), *node.get("allOf", ())]:
                walk(part, where, sent)
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                walk(node[key], f"{where}[]", sent)

    for path, methods in (schema["paths"] | schema["webhooks"]).items():
        for method, operation in methods.items():
            call = f"{method} {path}"
            facts.add((call, "id", operation["operationId"]))
            for parameter in operation.get("parameters", ()):
                facts.add((call, parameter["in"], parameter["name"]))
                walk(parameter["schema"], f"{call} ?{parameter['name']}", sent=True)
                if parameter.get("required"):
                    demands[call, "needs", parameter["name"]] = True
            parts = operation["responses"] | {"body": operation.get("requestBody", {})}
            for status, part in parts.items():
                facts.add((call, "part", status))
                facts.update((call, status, code) for code in listed_codes(part))
                for kind, content in part.get("content", {}).items():
                    sent = status == "body" and path.startswith("/")
                    walk(content["schema"], f"{call} {status} {kind}", sent)
    return facts, demands


def listed_codes(response):
    return re.findall(r"^- `(\w+)`", response.get("description", ""), re.MULTILINE)


def breaks(old, new):
    (old_facts, old_demands), (facts, demands) = offered(old), offered(new)
    described = {where for where, *_ in old_facts}
    stricter = {
        key
        for key, value in demands.items()
        if key[0] in described
        and (
            key not in old_demands
            or (key[1] in LIMITS and LIMITS[key[1]](value, old_demands[key]) != value)
        )
    }
    gone = {fact for fact in old_facts - facts if not RETIRED.match(" ".join(map(str, fact)))}
    return sorted(gone | stricter, key=str)


@pytest.fixture(params=RELEASED, ids=lambda path: path.name)
def released(request):
    return json.loads(gzip.decompress(request.param.read_bytes()))


def test_the_schema_offers_all_that_was_released(released):
    assert len(released["paths"]) > 70
    assert breaks(released, openapi_schema()) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda paths, parts: paths.pop("/api/v1/presets/"),
        lambda paths, parts: paths["/api/v1/games/"]["get"]["parameters"].pop(),
        lambda paths, parts: parts["You"]["properties"].pop("hand"),
        lambda paths, parts: parts["DrewEvent"]["properties"]["seat"].update(type="string"),
        lambda paths, parts: parts["NewGameRequest"]["required"].append("rated"),
        lambda paths, parts: parts["NewGameRequest"]["properties"]["seats"].update(maximum=3),
    ],
)
def test_a_break_is_noticed(released, damage):
    damaged = deepcopy(released)
    damage(damaged["paths"], damaged["components"]["schemas"])
    assert breaks(released, damaged)
