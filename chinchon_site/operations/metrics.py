"""Prometheus metrics, for whoever has CHINCHON_METRICS_TOKEN."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from accounts.notifications.models import Channel, Delivery
from chinchon_site.core import jobs
from chinchon_site.operations import nightly
from chinchon_site.operations.probes import checks
from games.models import Game, Status

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
REQUESTS = Histogram(
    "chinchon_request_seconds",
    "Time that this process took over a request.",
    ["route", "method", "status"],
    buckets=[0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
)
SOCKETS = Gauge("chinchon_sockets", "Sockets open on this process.")


def count_request(request: HttpRequest, response: HttpResponse, seconds: float) -> None:
    # Labels come from a closed set, so that no visitor can add a series or leave a secret in one.
    route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
    method = request.method if request.method in METHODS else "other"
    REQUESTS.labels(route, method, response.status_code).observe(seconds)


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponse(status=404)
    given = request.headers.get("Authorization", "")
    if not constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    text = generate_latest(REGISTRY) + generate_latest(WholeSite())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)


class WholeSite(Collector):
    """Read from the database and the cache, so every web process gives the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        found = checks()
        yield _gauge("check_ok", "The checks of /readyz.", "check", dict(found))
        ages = {job.name: job.seconds_since_success() for job in jobs.discover()}
        yield _gauge("job_age_seconds", "Time since a job last ended well.", "job_name", ages)
        if found["database"]:
            live = (Status.OPEN, Status.PLAYING)
            games = Game.objects.filter(part_of=None)
            counts = {status.value: games.filter(status=status).count() for status in live}
            yield _gauge("games", "Open tables and games in play.", "status", dict(counts))
            yield _gauge("overdue_seconds", "How late the oldest due work is.", "work", _lateness())
            yield _gauge("retrying_deliveries", "Failed, and still owed.", "channel", _retrying())
            if (age := nightly.age_in_seconds()) is not None:
                about = "Time since the newest nightly backup that passed its check."
                yield GaugeMetricFamily("chinchon_backup_age_seconds", about, value=age)


def _lateness() -> dict[str, float | None]:
    now = timezone.now()
    columns = {
        "deadline": (Game.objects, "deadline"),
        "reminder": (Game.objects, "remind_at"),
        "bot": (Game.objects, "bot_due_at"),
        "delivery": (Delivery.objects, "due_at"),
    }
    oldest = {
        work: rows.filter(**{f"{column}__lte": now}).aggregate(oldest=Min(column))["oldest"]
        for work, (rows, column) in columns.items()
    }
    return {work: (now - (due or now)).total_seconds() for work, due in oldest.items()}


def _retrying() -> dict[str, float | None]:
    failed = Delivery.objects.filter(due_at__isnull=False).exclude(error="")
    return {channel: failed.filter(channel=channel).count() for channel in Channel.values}


def _gauge(name: str, about: str, label: str, values: dict[str, float | None]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"chinchon_{name}", about, labels=[label])
    for key, value in values.items():
        if value is not None:
            family.add_metric([key], float(value))
    return family
