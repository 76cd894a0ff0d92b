"""The page of a table whose game has not started."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.tables import Table


def waiting_room(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "games/waiting.html", {"table": table})
