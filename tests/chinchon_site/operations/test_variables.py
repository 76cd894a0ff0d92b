import ssl

import pytest
from kombu import Connection

from chinchon_site.operations import variables


@pytest.mark.parametrize(
    ("text", "on"), [("", True), ("ON", True), (" off", False), ("false", False), ("0", False)]
)
def test_a_switch_takes_the_usual_words(monkeypatch, text, on):
    monkeypatch.setenv("SWITCH", text)
    assert variables.switch("SWITCH", default=True) is on


@pytest.mark.parametrize("query", ["", "?ssl_ca_certs=/ca.pem", "?ssl_cert_reqs=required"])
def test_celery_checks_the_certificate_of_redis(monkeypatch, query):
    monkeypatch.setenv("REDIS", f"rediss://127.0.0.1:1/0{query}")
    assert Connection(variables.redis_url("REDIS")).ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED
