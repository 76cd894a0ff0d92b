from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.base.paging import paginate
from accounts.base.refusals import Invalid, Refused
from accounts.emails import verified_address
from accounts.models import User
from accounts.notifications import endpoints, inbox, preferences, selectors, wording
from accounts.notifications.forms import SettingsForm, WebhookForm
from accounts.notifications.models import Channel, Inbox, Notification
from accounts.notifications.transports import push

PAGE_SIZE = 30
MOST_ON_TOP = 100
shows_or_submits = require_http_methods(["GET", "HEAD", "POST"])


@login_required
@shows_or_submits
def inbox_page(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    if request.method == "POST":
        inbox.mark_read(user.pk)
        return redirect("inbox")
    own = Notification.objects.filter(inbox=user.pk)
    # What is new comes first, however many turns of other games came after it.
    new = list(own.filter(outdated=False, read=False).order_by("-number")[:MOST_ON_TOP])
    page = paginate(request, own.exclude(pk__in=[each.pk for each in new]), ["-number"], PAGE_SIZE)
    on_top = [] if "cursor" in request.GET else new
    with timezone.override(user.time_zone):
        context = {
            "new": wording.lines(on_top),
            "earlier": wording.lines(page.rows),
            "next": page.next,
        }
        return render(request, "notifications/inbox.html", context)


@login_required
@shows_or_submits
def settings_page(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = SettingsForm(_submitted(request), preferences.read(user))
    if form.is_valid():
        try:
            preferences.change(user, form.changes())
        except Refused as refusal:
            _show(refusal, form)
        else:
            messages.success(request, _("Your notification settings have been saved."))
            return redirect("notification-settings")
    context = {"form": form, "address": verified_address(user), "push_key": push.public_key()}
    return render(request, "notifications/settings.html", context)


@login_required
@shows_or_submits
def webhooks_page(request: HttpRequest) -> HttpResponse:
    user, form = _user(request), WebhookForm(_submitted(request))
    if form.is_valid():
        try:
            return redirect("webhook", endpoints.add_webhook(user, form.cleaned_data["url"]).pk)
        except Refused as refusal:
            _show(refusal, form)
    context = {"form": form, "webhooks": selectors.endpoints(user, Channel.WEBHOOK)}
    return render(request, "notifications/webhooks.html", context)


@login_required
@require_safe
def webhook_page(request: HttpRequest, pk: int) -> HttpResponse:
    user = _user(request)
    webhook = selectors.endpoint(user, Channel.WEBHOOK, pk)
    log = paginate(request, selectors.delivery_log(webhook), ["-pk"], PAGE_SIZE)
    testing = any(row.due_at and not row.notification for row in log.rows)
    with timezone.override(user.time_zone):
        context = {"webhook": webhook, "log": log, "testing": testing}
        return render(request, "notifications/webhook.html", context)


@login_required
@require_POST
def try_webhook(request: HttpRequest, pk: int) -> HttpResponse:
    endpoints.send_test(selectors.endpoint(_user(request), Channel.WEBHOOK, pk))
    return redirect("webhook", pk)


@login_required
@require_POST
def delete_webhook(request: HttpRequest, pk: int) -> HttpResponse:
    endpoints.remove(selectors.endpoint(_user(request), Channel.WEBHOOK, pk))
    messages.success(request, _("The webhook has been deleted."))
    return redirect("webhooks")


@csrf_exempt  # A mail program posts here with no cookie (RFC 8058). The token is the proof.
@shows_or_submits
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, as mail scanners open every link."""
    subscriber = preferences.subscriber(token)
    if request.method == "POST":
        preferences.change(subscriber, {"mail": Inbox.Mail.OFF})
    done = preferences.read(subscriber)["mail"] == Inbox.Mail.OFF
    return render(request, "notifications/unsubscribe.html", {"done": done})


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: it needs an address that never changes, at the site's root."""
    return render(request, "notifications/service-worker.js", content_type="text/javascript")


def _user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _submitted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _show(refusal: Refused, form: forms.Form) -> None:
    if isinstance(refusal, Invalid):
        for field, texts in refusal.errors.items():
            form.add_error(field, " ".join(texts))
    else:
        form.add_error(None, refusal.detail)
