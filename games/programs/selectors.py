from typing import Any

from django.db.models import F, FilteredRelation, IntegerField, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from accounts.models import User
from accounts.notifications.models import Channel, Endpoint
from accounts.services.relations import ids_blocked_with
from chinchon_site.core.paging import Page, paginate
from games.programs.listeners import listening
from games.rankings.models import ALL_TIME

# A standing that sorts below every rated player's.
UNRATED = -(2**31)


def online_programs(request: HttpRequest, viewer: User | None) -> Page[Any]:
    """In the order of their rankings, and then those with no rated game, oldest first."""
    hooks = Endpoint.objects.filter(channel=Channel.WEBHOOK, active=True, failures=0)
    hooked = hooks.filter(inbox__user__is_program=True).values_list("inbox", flat=True)
    online = {*listening(), *hooked} - (ids_blocked_with(viewer) if viewer else set())
    rated = Q(ratings__period=ALL_TIME, ratings__games__gt=0)
    programs: QuerySet[Any] = User.objects.filter(
        pk__in=online, is_program=True, is_active=True
    ).annotate(
        rated=FilteredRelation("ratings", condition=rated),
        rating=F("rated__points"),
        rated_games=Coalesce("rated__games", 0, output_field=IntegerField()),
        provisional=Coalesce("rated__provisional", True),
        standing=Coalesce("rated__standing", UNRATED),
    )
    return paginate(request, programs, ("-standing", "pk"))
