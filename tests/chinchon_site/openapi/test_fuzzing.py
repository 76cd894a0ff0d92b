"""Calls every route with what the schema allows and forbids: no 500, no answer outside it.

FUZZ_EXAMPLES and FUZZ_SEED make a longer or a different run. Each call is rolled back and no job
runs, so nothing is ever delivered. Addresses are pinned to a listener on loopback all the same.
"""

import os
import re
from contextlib import suppress
from itertools import cycle, product

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.chinchon_site.openapi.contract import json_of, operations, strict_schema
from tests.chinchon_site.openapi.world import World
from tests.support.receivers import Receiver

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
ODD_VALUES = [None, True, -1, 2**31, 10**30, 1e300, "", "²", "x" * 3000, [], [[None]], {"a": {}}]
ADDRESS_FIELDS = ("url", "endpoint")

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with Receiver() as receiver, pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.conf.settings.ALLOWED_HOOKS", [receiver.origin])
        with django_db_blocker.unblock(), transaction.atomic():
            yield World(receiver)
            transaction.set_rollback(True)
        assert receiver.requests == []


@pytest.fixture(scope="module")
def api():
    schema = schemathesis.openapi.from_dict(strict_schema())
    schema.app = WSGIHandler()
    return schema


@pytest.fixture(autouse=True)
def _keep_the_connection():
    """As Django's test client does, or the first request would end the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


class Trial:
    """The calls to one route."""

    def __init__(self, world, operation, described):
        self.world, self.operation, self.described = world, operation, described
        self.targets = world.targets(re.findall(r"{(\w+)}", operation.path))
        self.fields, self.bodies = {}, [None]
        if "requestBody" in described:
            name = json_of(described["requestBody"])["$ref"].rpartition("/")[2]
            shape = strict_schema()["components"]["schemas"][name]
            self.fields = shape["properties"]
            usual = world.subscription if "endpoint" in self.fields else {}
            self.bodies = world.bodies.get(name) or shape.get("examples", [usual])

    def run(self):
        """First finds a call that succeeds, so that the odd ones differ from it in one way."""
        calls = list(product(self.world.tokens, self.targets, self.bodies))
        successes = [call for call in calls if self.call(*call) < 300]
        assert successes, f"{self.operation.label} never succeeded: give it an example, or a world"
        token, target, body = successes[0]
        for field, value in product(self.fields, ODD_VALUES):
            self.call(token, target, body | {field: value})
        asked = [
            one["name"] for one in self.described.get("parameters", ()) if one["in"] == "query"
        ]
        for name, value in product(asked, ["-1", "9" * 30, "²", "0001-01-01", "\0", "%"]):
            self.call(token, target, body, query={name: value})
        if self.fields or asked:
            for mode in schemathesis.GenerationMode:
                with suppress(Unsatisfiable):  # Some queries cannot be wrong.
                    self.generate(mode, cycle(successes))

    def generate(self, mode, successes):
        @seed(SEED)
        @settings(
            max_examples=EXAMPLES,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(self.operation.as_strategy(mode, path_parameters=self.targets[0]))
        def generated(case):
            token, case.path_parameters, _body = next(successes)
            self.send(case, token)

        generated()

    def call(self, token, target, body, query=None):
        content = {} if body is None else {"body": body, "media_type": "application/json"}
        return self.send(self.operation.Case(path_parameters=target, query=query, **content), token)

    def send(self, case, token):
        if isinstance(case.body, dict):
            pinned = [name for name in ADDRESS_FIELDS if isinstance(case.body.get(name), str)]
            case.body = case.body | dict.fromkeys(pinned, self.world.address)
        case.headers.pop("Authorization", None)
        case.cookies = {}
        with transaction.atomic():
            response = case.call(headers={"Authorization": f"Bearer {token}"} if token else {})
            transaction.set_rollback(True)
        case.validate_response(response, checks=CHECKS)
        return response.status_code


@pytest.mark.parametrize(
    ("method", "path", "described"),
    [
        pytest.param(method, path, described, id=described["operationId"])
        for method, path, described in operations()
        if path.startswith("/api/")
    ],
)
def test_no_call_fails_or_is_answered_outside_the_schema(world, api, method, path, described):
    Trial(world, api[path][method], described).run()
