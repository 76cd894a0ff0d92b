"""deploy/nginx.conf in a real nginx, with only its addresses and paths changed."""

import os
import shutil
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.urls import reverse
from websockets.sync.client import connect

from accounts.auth.rates import SIGN_IN_AS_ONE_NAME
from chinchon_site.operations.local_services import LocalRedis, free_port
from chinchon_site.operations.processes import Child
from tests.support.callers import PASSWORD, ok, refusal
from tests.support.server import ROOT, Server, listens, wait_for
from tests.support.stack import hear_up_to, require_services

pytestmark = pytest.mark.service

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (folder / "fullchain.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, pkcs8, serialization.NoEncryption())
    )


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not nginx:
        pytest.skip("No nginx: sudo apt-get install nginx-light")
    folder, plain, secure = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    url = f"https://localhost:{secure}"
    require_services()
    redis = LocalRedis(folder / "redis")
    shared = {"CHINCHON_URL": url, "REDIS_URL": redis.url, "EMAIL_URL": "off"}
    shared |= {
        "CHINCHON_OPERATOR_NAME": "Ana García",
        "CHINCHON_OPERATOR_ADDRESS": "Calle Mayor 1, Soria",
        "CHINCHON_OPERATOR_EMAIL": "ana@chinchon.example",
    }
    server, second = (Server(folder / "data", CHINCHON_THROTTLE="on", **shared) for _ in range(2))
    write_certificate(folder)
    site = (ROOT / "deploy/nginx.conf").read_text()
    for written, here in {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "127.0.0.1:8001": f"127.0.0.1:{second.port}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "chinchon.example": "localhost",
        "/etc/ssl/chinchon": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert written in site
        site = site.replace(written, here)
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    user = "user root;" if os.geteuid() == 0 else ""
    (folder / "nginx.conf").write_text(
        f"daemon off; {user} pid {folder}/pid; events {{}} http {{ {paths}\n{site} }}"
    )
    command = [nginx, "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"]
    tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
    with (
        redis,
        server,
        second,
        Child("nginx", command, log=folder / "nginx.log"),
        httpx.Client(base_url=url, verify=tls, trust_env=False, timeout=60) as http,
    ):
        wait_for(lambda: listens(secure))
        yield SimpleNamespace(
            url=url, plain=plain, tls=tls, http=http, server=server, second=second, folder=folder
        )


def new_account(proxy, name):
    account = {"username": name, "password": PASSWORD}
    token = ok(proxy.http.post("/api/v1/accounts/", json=account), 201)["token"]
    return {"Authorization": f"Bearer {token}"}


def test_django_finds_nothing_to_warn_of(proxy):
    said = proxy.server.run("check", "--deploy", "--fail-level=WARNING")
    assert "no issues" in said


def test_plain_http_is_sent_to_https_by_nginx_and_by_the_site(proxy):
    for address in (f"http://localhost:{proxy.plain}/", f"{proxy.server.url}/"):
        assert httpx.get(address, trust_env=False).headers["Location"].startswith("https://")
    assert proxy.http.get("/").headers["Strict-Transport-Security"] == "max-age=2592000"


def test_a_person_signs_in_and_their_socket_hears_a_move(proxy):
    ana = new_account(proxy, "ana")
    terms = {"seats": 2, "bots": ["easy"], "private": True}
    game = ok(proxy.http.post("/api/v1/games/", json=terms, headers=ana), 201)
    with httpx.Client(base_url=proxy.url, verify=proxy.tls, trust_env=False, timeout=60) as browser:
        browser.get(reverse("account_login"))
        form = {"login": "ana", "password": PASSWORD}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        answer = browser.post(reverse("account_login"), data=form, headers={"Origin": proxy.url})
        assert answer.status_code == 302
        assert all(cookie.secure for cookie in browser.cookies.jar if cookie.name == "sessionid")
        cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    address = f"wss{proxy.url.removeprefix('https')}/ws/v1/games/{game['id']}/"
    with connect(
        address, ssl=proxy.tls, origin=proxy.url, additional_headers=cookie, proxy=None
    ) as live:
        hear_up_to(live, game["version"])
        moves = f"/api/v1/games/{game['id']}/moves/"
        ok(proxy.http.post(moves, json=game["legal_moves"][0], headers=ana), 201)
        assert hear_up_to(live, game["version"] + 1) == [game["version"] + 1]


def test_a_caller_cannot_pass_for_another_address(proxy):
    guess = {"username": "nobody", "password": "not the password"}
    for number in range(SIGN_IN_AS_ONE_NAME.count + 1):
        forged = {"X-Forwarded-For": f"192.0.2.{number}"}
        answer = proxy.http.post("/api/v1/tokens/", json=guess, headers=forged)
    assert refusal(answer) == (429, "throttled")


@pytest.mark.parametrize("size", [100_000, 3_000_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_gets_the_site_s_own_refusal(proxy, size, chunked):
    body = b" " * size
    answer = proxy.http.post("/api/v1/accounts/", content=iter([body]) if chunked else body)
    assert refusal(answer) == (413, "too_large")


def test_operators_pages_and_secret_links_stay_private(proxy):
    assert proxy.http.get("/readyz").status_code == 404
    proxy.http.get(f"/unsubscribe/{'hush' * 8}/?invite=hush")
    log = proxy.folder / "chinchon.log"
    wait_for(lambda: "/unsubscribe/" in log.read_text())
    assert "hush" not in log.read_text()


def test_a_restarted_process_is_used_at_once_and_no_log_quotes_what_failed(proxy):
    for web in (proxy.server, proxy.second):
        web.kill()
    try:
        assert proxy.http.get(f"/unsubscribe/{'hush' * 8}/?invite=hush").status_code == 502
        with ThreadPoolExecutor() as threads:
            starting = threads.submit(proxy.server.start)
            # Failing up to the last moment keeps any ban fresh.
            while not (starting.done() or listens(proxy.server.port)):
                proxy.http.get("/healthz")
                time.sleep(0.2)
            starting.result()
        assert [proxy.http.get("/healthz").status_code for _ in range(4)] == [200] * 4
        new_account(proxy, "luis")
    finally:
        proxy.second.start()
    assert not any("hush" in log.read_text() for log in proxy.folder.glob("*.log"))
