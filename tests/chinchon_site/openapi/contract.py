"""The OpenAPI schema as a judge. Here an answer may hold no field, choice, status or code that the
schema leaves out."""

from copy import deepcopy
from functools import cache

from jsonschema import Draft202012Validator

from chinchon_site.openapi.reference import openapi_schema


@cache
def strict_schema():
    schema = deepcopy(openapi_schema())
    for name, component in schema["components"]["schemas"].items():
        if "properties" in component and not name.endswith("Request"):
            component.setdefault("additionalProperties", False)
        for field in component.get("properties", {}).values():
            close_choices(field.get("items", field))
    for methods in schema["paths"].values():
        for operation in methods.values():
            del operation["responses"]["default"]
            for response in operation["responses"].values():
                if "x-codes" in response:
                    problem = response["content"]["application/problem+json"]
                    codes = {"properties": {"code": {"enum": response["x-codes"]}}}
                    problem["schema"] = {"allOf": [problem["schema"], codes]}
    return schema


def close_choices(field):
    if {"type": "string"} in field.get("anyOf", ()):
        field["anyOf"].remove({"type": "string"})


def operations():
    for path, methods in strict_schema()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def component(name):
    return {"$ref": f"#/components/schemas/{name}"}


def json_of(part):
    """The schema of a request body or a response."""
    return part["content"]["application/json"]["schema"]


def check(value, schema):
    whole = {**schema, "components": strict_schema()["components"]}
    formats = Draft202012Validator.FORMAT_CHECKER
    Draft202012Validator(whole, format_checker=formats).validate(value)
