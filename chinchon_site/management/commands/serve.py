import gc
import resource
import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import get_resolver

from chinchon_site.operations.one_server import claim_sqlite
from chinchon_site.server import connections
from chinchon_site.server.set_up import set_up_web_process


class Command(BaseCommand):
    help = "Sets up what is missing and serves the site. --data-dir DIR chooses the data folder."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 picks one")
        parser.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1")
        # The command line takes this one before Django starts. It is here for --help.
        parser.add_argument(
            "--full", action="store_true", help="with a local PostgreSQL, Redis, worker and beat"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        claim_sqlite()
        listener = _listen(host, port)
        connections.drop_stalled_readers(listener)
        if not settings.SITE_URL:
            self._take_own_address(host, listener.getsockname()[1])
        _allow_many_sockets()
        set_up_web_process()

        from chinchon_site.asgi import application

        get_resolver().check()  # Imports every page now, and not during the first request.
        gc.freeze()
        self.stdout.write(f"Chinchón is at {settings.SITE_URL}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        if settings.MAIL_DIR:
            self.stdout.write(f"EMAIL_URL is not set, so mail goes to {settings.MAIL_DIR}.")
        self.stdout.flush()
        config = uvicorn.Config(
            application,
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=10,
            http=connections.HttpConnection,
            ws=connections.SocketConnection,
            ws_max_size=connections.MAX_SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # It would double a socket's memory.
        )
        # Having stopped, uvicorn raises the signal again, which would skip Python's own clean-up.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            uvicorn.Server(config).run(sockets=[listener])
        except KeyboardInterrupt:
            self.stdout.write("Stopped.")

    def _take_own_address(self, host: str, port: int) -> None:
        if host in ("0.0.0.0", "::"):
            self.stdout.write("For other devices, set CHINCHON_URL to the address they will use.")
            host = "::1" if ":" in host else "127.0.0.1"
        name = f"[{host}]" if ":" in host else host
        settings.SITE_URL = f"http://{name}:{port}"
        settings.ALLOWED_HOSTS.append(name)


def _allow_many_sockets() -> None:
    """Each takes an open file, and a process often starts with room for only 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --port."
        ) from None
