from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from games.programs.selectors import online_programs


@require_safe
def programs(request: HttpRequest) -> HttpResponse:
    page = online_programs(request, signed_in(request))
    return render(request, "programs/online.html", {"programs": page.rows, "next": page.next})
