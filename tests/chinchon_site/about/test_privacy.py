"""The privacy page keeps up with the code."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage

from accounts.auth import sign_in_limits
from accounts.models import HeldName, User
from accounts.notifications import pruning
from accounts.services import guests
from games.moderation.models import Trace
from games.scorepad import pads
from tests.support.server import ROOT

PAGES = ["templates/legal/privacy.md", "templates/legal/es/privacy.md"]
PACKAGES = ("chinchon_site", "games", "accounts")
# These hold nothing about a person.
IMPERSONAL = {
    "activity.DailyCount",
    "auth.Group",
    "auth.Group_permissions",
    "auth.Permission",
    "chinchon_site.NightlyBackup",
    "chinchon_site.SharedSetting",
    "clubs.ClubGame",
    "clubs.Season",
    "contenttypes.ContentType",
    "contests.Scoreboard",
    "games.Heartbeat",
    "rankings.Recomputation",
    "screening.Word",
    "social.Rematch",
    "tournaments.Wakeup",
}
DJANGOS_COOKIES = {
    settings.SESSION_COOKIE_NAME,
    settings.CSRF_COOKIE_NAME,
    CookieStorage.cookie_name,
}


@pytest.fixture(params=PAGES)
def page(request):
    return (ROOT / request.param).read_text("utf-8")


def sources(pattern):
    return (path for package in PACKAGES for path in (ROOT / package).rglob(pattern))


def cookies_set_by_the_server():
    for path in sources("*.py"):
        if "_cookie(" not in (source := path.read_text("utf-8")):
            continue
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and re.search(
                r"\.set_\w*cookie$", ast.unparse(node.func)
            ):
                yield eval(ast.unparse(node.args[0]), vars(module))


def cookies_set_by_scripts():
    for path in sources("*.js"):
        yield from re.findall(r"document\.cookie = .([^=]+)", path.read_text("utf-8"))


def test_every_model_is_described_or_holds_nothing_personal(page):
    described = set(" ".join(re.findall(r"\{#(.*?)#\}", page)).split())
    models = {model._meta.label for model in apps.get_models(include_auto_created=True)}
    advice = "Say what it holds in templates/legal/, and name it in the comment that follows."
    assert models - IMPERSONAL - described == set(), advice


def test_a_new_column_of_a_personal_model_is_noticed():
    lines = Path(__file__).with_name("described_columns.txt").read_text("utf-8").splitlines()
    described = {(label, name) for label, *names in map(str.split, lines) for name in names}
    models = (model._meta for model in apps.get_models() if model._meta.label not in IMPERSONAL)
    columns = {(model.label, field.name) for model in models for field in model.fields}
    advice = "If it is personal, say so in templates/legal/. Then add it to described_columns.txt."
    assert columns - described == set(), advice


def test_no_model_that_points_to_an_account_passes_for_impersonal():
    for label in IMPERSONAL:
        assert User not in {field.related_model for field in apps.get_model(label)._meta.fields}


def test_every_cookie_is_described(page):
    cookies = {*DJANGOS_COOKIES, *cookies_set_by_the_server(), *cookies_set_by_scripts()}
    assert {sign_in_limits.BROWSER_COOKIE, "time_zone"} <= cookies
    assert cookies - set(re.findall(r"`(\w+)`", page)) == set()


@pytest.mark.parametrize(
    ("beside", "kept"),
    [
        ("accounts.HeldName", HeldName.HELD_FOR),
        ("accounts.User", guests.KEPT_UNSEEN),
        ("moderation.Trace", Trace.KEPT_FOR),
        ("notifications.Delivery", pruning.LOG_LIFE),
        ("scorepad.Pad", pads.LIFETIME),
    ],
)
def test_the_days_that_it_states_are_those_of_the_code(page, beside, kept):
    [passage] = [text for text in page.split("#}") if beside in text.split()]
    assert re.search(rf"\b{kept.days}\s+(days|días)", passage)
