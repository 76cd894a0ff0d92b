"""The guard. Every name here is answered by a fake resolver, and only ever with loopback."""

import socket
import threading
import time

import pytest

from accounts.notifications.models import Delivery
from accounts.notifications.transports import outbound
from tests.accounts.notifications.support import add_webhook, deliver, tell
from tests.support.callers import ok, person
from tests.support.certificates import server_context
from tests.support.receivers import PushDevice, Receiver


@pytest.fixture(autouse=True)
def looked_up(monkeypatch):
    names = []

    def resolve(host, port, *arguments, **options):
        names.append(host)
        if host.startswith("unknown"):
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", port))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return names


@pytest.fixture
def tls_receiver(tmp_path, monkeypatch):
    """Its certificate is for hooks.test, and is trusted."""
    context = server_context("hooks.test", tmp_path / "hooks.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "hooks.pem"))
    outbound.tls_context.cache_clear()
    with Receiver(context) as listening:
        yield listening
    outbound.tls_context.cache_clear()


def post(url):
    return outbound.post(url, b"{}", {})


def test_which_addresses_are_public():
    """Arithmetic only: nothing is connected to."""
    private = """
        127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8
        192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1
        ff0e::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::7f00:1 2002:7f00:1:: 2001::1 2001:db8::1
    """
    public = ["11.0.0.1", "172.32.0.1", "100.128.0.1", "2a00::1"]
    assert [ip for ip in private.split() + public if outbound.is_public(ip)] == public


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://hooks.test/", "https://"),
        ("https://127.0.0.1/", "public"),
        ("https://[::1]/", "public"),
        ("https://[::ffff:127.0.0.1]/", "public"),
        ("https://127.1/", "public"),
        ("https://0x7f.0x1/", "public"),
        ("https://2130706433/", "public"),
        ("https://LOCALHOST./", "public"),
        ("https://app.localhost/", "public"),
        ("https://me:secret@hooks.test/", "password"),
        ("ftp://hooks.test:21/", "whole address"),
        ("hooks.test/hook", "whole address"),
        ("https://hooks.test:99999/", "whole address"),
        ("https://hooks..test/", "whole address"),
        ("https://[hooks/", "whole address"),
        ("https://hooks.test/a\r\nX: y", "whole address"),
    ],
)
def test_a_bad_address_is_refused_when_it_is_given(db, looked_up, url, cause):
    ana = person()
    assert cause in ok(ana.post("webhooks/", {"url": url}), 400)["errors"]["url"][0]
    answer = ok(ana.post("push/subscriptions/", PushDevice(url).subscription), 400)
    assert cause in answer["errors"]["endpoint"][0]
    assert "hooks.test" not in looked_up


def test_a_name_that_stands_for_a_private_address_gets_nothing(db, tls_receiver):
    ana, url = person(), f"https://hooks.test:{tls_receiver.port}/"
    add_webhook(ana, url)
    ok(ana.post("push/subscriptions/", PushDevice(url).subscription), 201)
    tell(ana)
    deliver()
    assert list(Delivery.objects.values_list("state", "error")) == [("failed", "not_public")] * 2
    assert tls_receiver.requests == []


def test_a_name_is_resolved_once_and_its_certificate_checked(tls_receiver, settings, looked_up):
    settings.ALLOWED_HOOKS = ["hooks.test", "other.test"]
    assert post(f"https://Hooks.Test:{tls_receiver.port}/").status == 200
    assert looked_up == ["hooks.test"]
    assert post(f"https://other.test:{tls_receiver.port}/").error == "tls"
    [request] = tls_receiver.requests
    assert request.headers["host"] == f"hooks.test:{tls_receiver.port}"


@pytest.mark.parametrize(
    ("entry", "allowed"),
    [
        ("http://hooks.test:{port}", True),
        ("hooks.test:{port}", True),
        ("HOOKS.test", True),
        ("https://hooks.test:{port}", False),
        ("http://hooks.test", False),
        ("hooks.test:1", False),
        ("test", False),
        ("127.0.0.1", False),
    ],
)
def test_an_operator_allows_exactly_what_is_named(receiver, settings, entry, allowed):
    settings.ALLOWED_HOOKS = [entry.format(port=receiver.port)]
    assert post(f"http://hooks.test:{receiver.port}/").error == ("" if allowed else "not_public")
    assert len(receiver.requests) == allowed


def test_a_name_that_does_not_resolve_is_tried_again():
    outcome = post("https://unknown.test/")
    assert (outcome.error, outcome.final) == ("unreachable", False)


def test_a_redirect_is_not_followed(receiver):
    receiver.status, receiver.headers = 307, {"Location": f"{receiver.origin}/elsewhere"}
    assert post(receiver.origin).error == "redirect"
    assert [request.path for request in receiver.requests] == ["/"]


def test_proxies_in_the_environment_are_ignored(receiver, monkeypatch):
    with Receiver() as proxy:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.origin)
        monkeypatch.setenv("no_proxy", "")
        assert post(receiver.origin).status == 200
    assert (len(receiver.requests), proxy.requests) == (1, [])


def without_end(opening, piece, pause):
    def answer(handler):
        handler.wfile.write(opening)
        while True:  # Until the sender hangs up.
            handler.wfile.write(piece)
            time.sleep(pause)

    return answer


def test_an_answer_that_trickles_is_cut_off(receiver, monkeypatch):
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 0.4)
    receiver.answer = without_end(b"", b"H", 0.05)
    assert post(receiver.origin).error == "timeout"


def test_a_resolver_that_hangs_is_left_behind(monkeypatch):
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 0.2)
    over = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *a, **k: over.wait(60) and [])
    assert post("https://hooks.test/").error == "timeout"
    over.set()


def test_endless_headers_are_refused_and_an_endless_body_is_not_read(receiver):
    receiver.answer = without_end(b"HTTP/1.1 200 OK\r\n", b"X: y\r\n" * 50, 0.001)
    assert post(receiver.origin).error == "unreachable"
    receiver.answer = without_end(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 4096, 0.001)
    assert post(receiver.origin).error == ""
