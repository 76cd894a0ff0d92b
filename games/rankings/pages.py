from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.auth.authentication import signed_in
from accounts.services.selectors import player_named
from chinchon_site.core.charts import trend_chart
from chinchon_site.core.serializers import read_query
from chinchon_site.core.workloads import workload
from games.rankings import profiles, skill
from games.rankings.leaderboard import Leaderboard
from games.rankings.models import ALL_TIME
from games.rankings.serializers import RankingsQuery


@workload("history")
@require_safe
def rankings(request: HttpRequest) -> HttpResponse:
    query, viewer = read_query(RankingsQuery, request.GET), signed_in(request)
    among = viewer if query["among"] == "friends" else None
    if query["among"] == "friends" and viewer is None:
        return redirect_to_login(request.get_full_path())
    board = Leaderboard(query["period"], query["pool"] == "programs", among)
    rows, following = board.page(request, query["search"], query["around"])
    own = board.rating_of(viewer) if viewer else None
    context = {
        "rows": rows,
        "next": following,
        "search": query["search"],
        "all_time": board.period == ALL_TIME,
        "among": board.among,
        "programs": board.programs,
        "own_is_elsewhere": own and all(row["username"] != own.user.username for row in rows),
        "own_rank": board.rank_of(own) if own else None,
        "games_to_settle": skill.GAMES_TO_SETTLE,
        "opponents_to_settle": skill.OPPONENTS_TO_SETTLE,
        "games_a_pair": skill.GAMES_A_PAIR,
    }
    return render(request, "rankings/leaderboard.html", context)


@workload("history")
@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = player_named(username)
    shown = profiles.profile(player, signed_in(request))
    history = [(point["at"], point["rating"]) for point in shown["rating_history"]]
    chart = trend_chart(_("The rating went from %(first)d to %(last)d."), _("Rating"), history)
    context = {"player": player, "profile": shown, "chart": chart}
    return render(request, "rankings/profile.html", context)
