from accounts.notifications.jobs import post_announcements
from tests.support.callers import Caller, ok
from tests.support.games import Match


class Group:
    """A club, called through the API. The first of `people` owns it."""

    def __init__(self, *people, name="La peña", **chosen):
        self.owner = people[0]
        club = ok(self.owner.post("clubs/", {"name": name, **chosen}), 201)
        self.id, self.invite = club["id"], club["invite"]
        self.path, self.page = f"clubs/{self.id}/", f"/clubs/{self.id}/"
        for member in people[1:]:
            ok(self.join(member))

    def join(self, caller, invite=None):
        return caller.post(f"{self.path}join/", {"invite": invite or self.invite})

    def member(self, caller):
        return f"{self.path}members/{caller.username}/"

    def roles(self, caller=None):
        rows = (caller or self.owner).read_all(f"{self.path}members/")
        return {row["username"]: row["role"] for row in rows}

    def table(self, *players, **terms):
        terms.setdefault("seats", max(2, len(players)))
        view = ok(players[0].post(f"{self.path}games/", terms), 201)
        for player in players[1:]:
            ok(player.post(f"games/{view['id']}/join/"))
        return Match.resume(view["id"], *players)

    def finish(self, *by_place, **terms):
        match = self.table(*by_place, **terms)
        for loser in by_place[:0:-1]:
            match.resign(loser)
        return match

    def standings(self, query=""):
        return self.owner.read_all(f"{self.path}standings/?{query}")


def guest():
    account = ok(Caller().post("guests/"), 201)
    return Caller(account["token"], account["username"])


def news_of(caller):
    post_announcements.run()
    return [row for row in caller.read_all("notifications/") if row["type"].startswith("club_")]
