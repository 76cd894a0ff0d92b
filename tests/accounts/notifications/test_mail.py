from datetime import UTC, datetime, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.notifications import inbox
from accounts.notifications.models import Delivery, Notification
from chinchon_site.operations.local_services import free_port
from tests.accounts.notifications.support import (
    choose,
    deliver,
    let_pass,
    outdate,
    quiet_now,
    reader,
    states,
    tell,
)
from tests.support.callers import ok, person

pytestmark = pytest.mark.django_db


def within(**duration):
    return timezone.now() + timedelta(**duration)


@pytest.mark.parametrize(
    ("language", "zone", "subject", "limit"),
    [
        ("es", "America/Bogota", "Te toca contra Íñigo", "hasta el jueves 1 de enero, 21:30."),
        ("en", "Europe/Madrid", "It is your turn against Íñigo", "until Friday 2 January, 03:30."),
    ],
)
def test_a_turn_is_mailed_once_in_my_language_and_time_zone(smtp, language, zone, subject, limit):
    ana = reader(language=language, time_zone=zone)
    tell(ana, about=[person("Íñigo")], deadline=datetime(2099, 1, 2, 2, 30, tzinfo=UTC))
    deliver()
    deliver()

    [mail] = smtp.to(ana.address)
    assert mail["Subject"] == subject
    for body in (mail.text, mail.get_body(["html"]).get_content()):
        assert limit in body
        assert "http://testserver/games/g1/?mine" in body


@pytest.mark.parametrize(
    ("kind", "details", "others", "subject"),
    [
        ("reminder", {}, 1, "Se te acaba el tiempo contra eva"),
        ("timeout", {"forfeit": False}, 1, "jugamos tu turno por ti"),
        ("timeout", {"forfeit": True}, 1, "quedas fuera de la partida"),
        ("game_over", {"result": "won", "place": 1}, 0, "Ganaste la partida contra un bot"),
        ("game_over", {"result": "lost", "place": 2}, 1, "Perdiste la partida contra eva"),
        ("game_over", {"result": "lost", "place": 2}, 3, "puesto 2 contra eva, juan y rosa"),
        ("game_over", {"result": "cancelled", "place": None}, 1, "Se canceló"),
        ("table_full", {}, 2, "Empezó tu partida contra eva y juan"),
        ("table_expired", {}, 0, "Tu partida se cerró"),
        ("table_closed", {}, 1, "Se cerró una partida en la que esperabas"),
        ("timeout", {"next_forfeits": True}, 1, "a la próxima pierdes la partida"),
        ("your_turn", {"orders_stopped": True}, 1, "cerrar podría costarte la partida"),
        ("chat", {}, 1, "eva escribió en el chat de tu partida"),
        ("challenge_withdrawn", {}, 1, "La invitación de eva ya no sigue en pie"),
        ("challenge", {}, 1, "eva te invita a jugar"),
        ("challenge_declined", {}, 1, "eva rechazó tu invitación"),
        ("rematch", {}, 1, "Te espera la revancha contra eva"),
    ],
)
def test_each_type_has_its_words(smtp, kind, details, others, subject):
    about = [person(name) for name in ("eva", "juan", "rosa")[:others]]
    tell(reader(language="es"), kind, about=about, details=details)
    deliver()
    assert subject in smtp.mails[0]["Subject"]


def test_a_name_stays_text(smtp):
    tell(reader(), about=[person("<b>&\r\nBcc: x@example.test")])
    deliver()
    [mail] = smtp.mails
    assert mail["Subject"] == "It is your turn against <b>& Bcc: x@example.test"
    assert "&lt;b&gt;&amp;" in mail.get_body(["html"]).get_content()


def test_games_that_wait_share_a_mail_soonest_first(smtp, settings):
    settings.MAIL_DELAY_SECONDS = 60
    ana = reader()
    tell(ana, game="later", deadline=within(days=3))
    let_pass(seconds=50)
    tell(ana, game="sooner", deadline=within(days=1))
    deliver()
    assert smtp.mails == []

    let_pass(seconds=10)
    deliver()
    [mail] = smtp.mails
    assert mail["Subject"] == "2 games are waiting for you"
    assert mail.text.index("/games/sooner/") < mail.text.index("/games/later/")
    assert states() == ["sent", "sent"]


def test_a_reminder_leads_its_mail_and_names_each_waiting_game_once(smtp):
    ana = reader()
    tell(ana, game="g1")
    tell(ana, game="g2")
    deliver()
    tell(ana, "reminder", "g1")
    deliver()
    mail = smtp.mails[1]
    assert mail["Subject"].startswith("Your time is running out")
    assert (mail.text.count("/games/g1/"), mail.text.count("/games/g2/")) == (1, 1)


@pytest.mark.parametrize(
    "change",
    [
        outdate,
        lambda caller: choose(caller, mail="off"),
        lambda caller: EmailAddress.objects.update(verified=False),
    ],
    ids=["moved", "turned off", "address no longer verified"],
)
def test_what_changed_meanwhile_stops_the_mail(smtp, change):
    ana = reader()
    tell(ana, "reminder")
    change(ana)
    deliver()
    assert (smtp.mails, states()) == ([], ["dropped"])


def test_no_mail_for_live_games_or_unverified_addresses(smtp):
    tell(reader(), slow=False)
    tell(reader(verified=False))
    assert Notification.objects.count() == 2
    assert states() == []


def test_a_look_at_the_game_settles_news_but_not_a_turn(smtp):
    ana = reader()
    tell(ana, "table_full")
    tell(ana, "your_turn")
    inbox.mark_read(ana.user.pk, "g1")
    deliver()
    assert states() == ["dropped", "sent"]


def test_the_digest_waits_for_its_hour(smtp):
    ana = reader()
    hour = within(hours=5).replace(minute=0, second=0, microsecond=0)
    choose(ana, mail="digest", digest_hour=hour.hour, time_zone="UTC")
    tell(ana, game="g1", deadline=within(days=3))
    tell(ana, "game_over", "g2", details={"result": "won"})
    deliver()
    assert smtp.mails == []
    assert {row.due_at for row in Delivery.objects.all()} == {hour}

    let_pass(days=1)
    deliver()
    [mail] = smtp.mails
    assert "/games/g1/" in mail.text
    assert "You won your game" in mail.text


def test_the_digest_never_holds_a_reminder(smtp):
    ana = reader()
    choose(ana, mail="digest", digest_hour=within(hours=5).hour, time_zone="UTC")
    tell(ana, "reminder", deadline=within(days=3))
    deliver()
    assert len(smtp.mails) == 1


def test_quiet_hours_hold_mail_until_they_are_lifted(smtp):
    ana = reader()
    choose(ana, **quiet_now())
    tell(ana, deadline=within(days=1))
    deliver()
    assert smtp.mails == []
    choose(ana, quiet_from=None, quiet_until=None)
    deliver()
    assert len(smtp.mails) == 1


def test_held_mail_follows_a_change_of_the_accounts_time_zone(smtp):
    ana = reader()
    choose(ana, **quiet_now())
    tell(ana, deadline=within(days=1))
    deliver()
    assert smtp.mails == []
    ok(ana.patch("me/", {"time_zone": "Asia/Tokyo"}))
    deliver()
    assert len(smtp.mails) == 1


def test_one_click_unsubscribes_and_a_scanner_does_not(smtp):
    ana, luis = reader(), reader()
    tell(ana)
    deliver()
    [mail] = smtp.mails
    link = mail["List-Unsubscribe"].strip().strip("<>")
    assert f"<{link}>".encode() in mail.raw
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in mail.text

    stranger = Client(enforce_csrf_checks=True)
    assert (stranger.get(link).status_code, stranger.head(link).status_code) == (200, 200)
    assert choose(ana)["mail"] == "prompt"
    altered = link.replace(f"/{ana.user.pk}.", f"/{luis.user.pk}.")
    assert stranger.post(altered).status_code == 404
    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert (choose(ana)["mail"], choose(luis)["mail"]) == ("off", "prompt")


def test_mail_outlasts_a_mail_server_that_is_down(smtp, settings):
    settings.EMAIL_PORT = free_port()
    tell(reader())
    deliver()
    assert states() == ["waiting"]
    settings.EMAIL_PORT = smtp.port
    let_pass(seconds=6)
    deliver()
    assert (len(smtp.mails), states()) == (1, ["sent"])


@pytest.mark.parametrize(("reply", "state"), [("450 Later", "waiting"), ("550 Who?", "failed")])
def test_a_refused_recipient_is_tried_again_only_if_that_may_help(smtp, reply, state):
    smtp.refusal = reply
    tell(reader())
    deliver()
    assert states() == [state]
