from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.notifications import endpoints, inbox, preferences, selectors, series, wording
from accounts.notifications.forms import SettingsForm, WebhookForm, WebhookTypesForm
from accounts.notifications.models import Channel, Inbox, Notification
from accounts.notifications.timing import TURNS
from accounts.pages.navigation import own_page, posted, shows_a_form
from accounts.services.selectors import verified_address
from chinchon_site.core.paging import paginate

PAGE_SIZE = 30
MOST_ON_TOP = 100


@own_page
@shows_a_form
def inbox_page(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        inbox.mark_read(user.pk)
        return redirect("inbox")
    # A game has dozens of turn notifications. This page shows only the current one.
    own = Notification.objects.filter(inbox=user.pk).exclude(outdated=True, type__in=TURNS)
    # Unread ones go on top, however old they are.
    new = list(own.filter(selectors.UNREAD).order_by("-number")[:MOST_ON_TOP])
    page = paginate(request, own.exclude(pk__in=[each.pk for each in new]), ["-number"], PAGE_SIZE)
    on_top = [] if "cursor" in request.GET else series.merged(new)
    waiting = {each.series for each in new if each.series and each.type in TURNS}
    earlier = [each for each in page.rows if not (each.type in TURNS and each.series in waiting)]
    switched_off = selectors.endpoints(user, Channel.WEBHOOK).filter(active=False)
    context = {
        "has_failed_webhook": switched_off.exclude(failing_since=None).exists(),
        "new": wording.lines(on_top),
        "earlier": wording.lines(series.merged(earlier)),
        "next": page.next,
    }
    return render(request, "notifications/inbox.html", context)


@own_page
@shows_a_form
def settings_page(request: HttpRequest, user: User) -> HttpResponse:
    form = SettingsForm(posted(request), preferences.read(user))
    if form.submit(preferences.change, user):
        messages.success(request, _("Your notification settings have been saved."))
        return redirect("notification-settings")
    context = {"form": form, "address": verified_address(user)}
    return render(request, "notifications/settings.html", context)


@own_page
@shows_a_form
def webhooks_page(request: HttpRequest, user: User) -> HttpResponse:
    form = WebhookForm(posted(request))
    if form.submit(endpoints.add_webhook, user):
        return redirect("webhook", form.result.pk)
    context = {"form": form, "webhooks": selectors.endpoints(user, Channel.WEBHOOK)}
    return render(request, "notifications/webhooks.html", context)


@own_page
@shows_a_form
def webhook_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    webhook = selectors.webhook(user, pk)
    form = WebhookTypesForm(posted(request), initial={"types": webhook.types})
    if form.submit(endpoints.choose_types, webhook):
        messages.success(request, _("The webhook's types have been saved."))
        return redirect("webhook", pk)
    log = paginate(request, selectors.delivery_log(webhook), ["-pk"], PAGE_SIZE)
    testing = any(row.due_at and not row.notification for row in log.rows)
    context = {"webhook": webhook, "form": form, "log": log, "testing": testing}
    return render(request, "notifications/webhook.html", context)


@own_page
@require_POST
def try_webhook(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    endpoints.send_test(selectors.webhook(user, pk))
    return redirect("webhook", pk)


@own_page
@require_POST
def delete_webhook(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    endpoints.remove(selectors.webhook(user, pk))
    messages.success(request, _("The webhook has been deleted."))
    return redirect("webhooks")


@csrf_exempt  # A mail program posts here with no cookie (RFC 8058). The token is the proof.
@shows_a_form
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, as mail scanners open every link."""
    subscriber = preferences.subscriber(token)
    if request.method == "POST":
        preferences.change(subscriber, mail=Inbox.Mail.OFF)
    done = preferences.read(subscriber)["mail"] == Inbox.Mail.OFF
    return render(request, "notifications/unsubscribe.html", {"done": done})


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: it needs an address that never changes, at the site's root."""
    context = {"offline_page": render_to_string("site/offline.html")}
    return render(
        request, "notifications/service-worker.js", context, content_type="text/javascript"
    )
