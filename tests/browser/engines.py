"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, each by its own WebDriver.

Both can `visit` an address, `evaluate` an expression and perform WebDriver's input actions.
"""

import itertools
import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest
from websockets.sync.client import connect

from chinchon_site.operations.local_services import free_port
from tests.support.server import LOOPBACK, listens, wait_for

PATIENCE = 120
# Remote control turns off most of Firefox's own traffic. With no DNS, the rest has nowhere to go.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "extensions.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def _running(home, program, *arguments, **environment):
    """Keeps what the program writes under `home`, and ends it with its children."""
    if not shutil.which(program):
        pytest.skip(f"No {program}: install firefox-esr, webkit2gtk-driver and xvfb")
    environment |= {"PATH": os.environ["PATH"], "HOME": str(home)}
    process = subprocess.Popen([program, *arguments], env=environment, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)


def _written(path):
    return wait_for(lambda: path.exists() and path.read_text(), PATIENCE)


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self._call("session.new", capabilities={})
        self.context = self._call("browsingContext.getTree")["contexts"][0]["context"]

    @classmethod
    @contextmanager
    def start(cls, home):
        (home / "user.js").write_text(
            "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in FIREFOX_PREFERENCES.items())
        )
        options = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]
        # The variable lets the preference above replace Mozilla's server of settings.
        with _running(home, "firefox-esr", *options, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
            port = json.loads(_written(home / "WebDriverBiDiServer.json"))["ws_port"]
            address = f"ws://127.0.0.1:{port}/session"
            with connect(address, proxy=None, open_timeout=PATIENCE, ping_interval=None) as socket:
                yield cls(socket)

    def visit(self, url):
        self._call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self._call("input.performActions", context=self.context, actions=actions)

    def _call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """Its MiniBrowser makes no traffic of its own."""

    def __init__(self, http):
        self.http, self.session = http, "/session"
        self.session += "/" + self._call("", capabilities={})["sessionId"]

    @classmethod
    @contextmanager
    def start(cls, home):
        settings = home / ".config/gtk-3.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-enable-animations=0\n")
        port = free_port()
        driver = ["--auto-servernum", "WebKitWebDriver", f"--port={port}"]
        if not shutil.which("WebKitWebDriver"):
            pytest.skip("No WebKitWebDriver: install webkit2gtk-driver")
        # Without a GPU it would imitate one, and without a desktop it would look for its buses.
        plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "TMPDIR": str(home)}
        with (
            _running(home, "xvfb-run", *driver, DBUS_SESSION_BUS_ADDRESS="disabled:", **plain),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, **LOOPBACK) as http,
        ):
            wait_for(lambda: listens(port), PATIENCE)
            yield cls(http)

    def visit(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def perform(self, actions):
        self._call("/actions", actions=actions)

    def _call(self, path, **body):
        answer = self.http.post(self.session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]
