"""Moderators in this process's database."""

from games.moderation import role
from tests.support.callers import ok, person

REASON = "Insults in chat"


def new_moderator(username=None):
    moderator = person(username)
    moderator.user.groups.add(role.group())
    return moderator


def sanction(moderator, player, kind, days=3):
    body = {"kind": kind, "reason": REASON, "days": days}
    return ok(moderator.post(f"moderation/players/{player.username}/sanctions/", body), 201)["id"]


def report(caller, subject, key, reason="abuse", **more):
    return caller.post("reports/", {"subject": subject, "id": key, "reason": reason, **more})


def report_line(reporter, match, author, text):
    line = ok(author.post(f"{match.path}chat/", {"text": text}), 201)["id"]
    return ok(reporter.post(f"{match.path}chat/{line}/report/"), 201)["id"]


def news(player):
    """The types of their notifications from the desk."""
    rows = player.read_all("notifications/")
    return [row["type"] for row in rows if row["text"].startswith("A moderator")]
