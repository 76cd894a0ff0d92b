from accounts.notifications.models import Notification
from tests.support.callers import ok
from tests.support.games import Match


def challenge(host, rival, **terms):
    return ok(host.post("challenges/", {"username": rival.username, **terms}), 201)["id"]


def finished(*players, **terms):
    match = Match(*players, **terms)
    for player in reversed(match.players):
        if match.view()["status"] == "playing":
            match.resign(player)
    return match


def status(caller, game_id):
    return ok(caller.get(f"games/{game_id}/"))["status"]


def standing_notices(caller, game_id):
    """The types of the notifications about a game that are still true."""
    rows = Notification.objects.filter(inbox=caller.user.pk, game=game_id, outdated=False)
    return [row.type for row in rows.order_by("number")]


def ids(caller, path):
    return [row["id"] for row in caller.read_all(path)]


def names(view):
    return [player["username"] for player in view["players"]]
