"""The OpenAPI schema, and the page that shows it."""

import gzip
import json
import threading
from functools import cache
from importlib import metadata, resources

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from accounts.api.base import Route
from chinchon_site.openapi.operations import Json
from chinchon_site.openapi.schema import Generator

# Served from their package: as static files they would add megabytes to every first start.
SWAGGER_FILES = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}
_generating = threading.Lock()


@cache
def openapi_schema() -> Json:
    # The generator keeps state on the views, so only one thread may run it.
    with _generating, translation.override("en"):
        return Generator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(Route):
    workloads = {"GET": "history"}
    authentication_classes = ()
    permission_classes = ()
    schema = None  # It does not describe itself.

    def get(self, request: HttpRequest) -> HttpResponse:
        return _compressed(request, _schema_gzip(), "application/json")


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    release = metadata.version("drf-spectacular-sidecar")
    return render(request, "openapi/reference.html", {"release": release})


@require_safe
def swagger_file(request: HttpRequest, name: str) -> HttpResponse:
    response = _compressed(request, _swagger_gzip(name), f"{SWAGGER_FILES[name]}; charset=utf-8")
    response["Cache-Control"] = "public, max-age=31536000"  # The page's link names the release.
    return response


@cache
def _schema_gzip() -> bytes:
    return gzip.compress(json.dumps(openapi_schema(), ensure_ascii=False).encode(), 6)


@cache
def _swagger_gzip(name: str) -> bytes:
    package = "drf_spectacular_sidecar"
    source = resources.files(package) / "static" / package / "swagger-ui-dist" / name
    return gzip.compress(source.read_bytes(), 6)


def _compressed(request: HttpRequest, packed: bytes, content_type: str) -> HttpResponse:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(packed, content_type, headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(packed), content_type)
    patch_vary_headers(response, ["Accept-Encoding"])
    return response
