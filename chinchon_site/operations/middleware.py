import time

from django.http import HttpRequest, HttpResponse

from chinchon_site.operations import metrics, probes
from chinchon_site.server.middleware import Handler

PROBES = {"/healthz": probes.health, "/readyz": probes.readiness, "/metrics": metrics.metrics}


def probes_and_timing(get_response: Handler) -> Handler:
    """Comes first: a probe calls a process by its own address, over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if probe := PROBES.get(request.path):
            response = probe(request)
            response["Cache-Control"] = "no-store"
            return response
        began = time.perf_counter()
        response = get_response(request)
        metrics.count_request(request, response, time.perf_counter() - began)
        return response

    return middleware
