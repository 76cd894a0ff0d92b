"""The apps that a person uses, and those that they have registered."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.oauth import authorizations, registration, selectors, wording
from accounts.oauth.forms import AppForm
from accounts.pages.navigation import members_page, own_page, posted, shows_a_form
from accounts.pages.repeats import sent_before
from chinchon_site.core.text import one_line


@members_page
@require_safe
def connected_apps(request: HttpRequest, user: User) -> HttpResponse:
    rows = [(each, wording.powers(each.scopes)) for each in selectors.authorizations(user)]
    return render(request, "oauth/connected.html", {"rows": rows})


@require_POST
@own_page
def disconnect(request: HttpRequest, user: User, authorization_id: int) -> HttpResponse:
    if authorization := user.authorizations.filter(pk=authorization_id).first():
        authorizations.revoke(authorization)
    messages.success(request, _("The app can no longer use your account."))
    return redirect("connected-apps")


@members_page
@shows_a_form
def own_apps(request: HttpRequest, user: User) -> HttpResponse:
    form = AppForm(posted(request))
    if form.is_valid() and sent_before(request):
        same = selectors.own_apps(user).filter(name=one_line(form.cleaned_data["name"]))
        if app := same.first():
            return redirect("own-app", app.pk)
    if form.submit(registration.register, user):
        return redirect("own-app", form.result.pk)
    return render(request, "oauth/apps.html", {"form": form, "apps": selectors.own_apps(user)})


@own_page
@shows_a_form
def own_app(request: HttpRequest, user: User, app_id: int) -> HttpResponse:
    app = selectors.own_app(user, app_id)
    initial = vars(app) | {"redirect_uris": "\n".join(app.redirect_uris)}
    form = AppForm(posted(request), initial=initial)
    if form.submit(registration.change, app):
        messages.success(request, _("The app is saved."))
        return redirect("own-app", app.pk)
    return render(request, "oauth/app.html", {"form": form, "app": app})


@require_POST
@own_page
def delete_app(request: HttpRequest, user: User, app_id: int) -> HttpResponse:
    registration.delete(user.apps.filter(pk=app_id))
    messages.success(request, _("The app is deleted."))
    return redirect("own-apps")
