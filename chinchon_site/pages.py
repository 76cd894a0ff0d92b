"""Pages that belong to no app."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "site/home.html")


def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})


@conditional_page
def script_translations(request: HttpRequest, language: str) -> HttpResponse:
    with translation.override(language):
        return JavaScriptCatalog(packages=["chinchon_site"]).get(request)
