from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path

from chinchon_site import errors, pages
from chinchon_site.api import reference
from chinchon_site.api.game_length import GameLength

api: list[URLPattern | URLResolver] = [
    path("", include("games.api.urls")),
    path("", include("accounts.api.urls")),
    path("", include("accounts.notifications.api.urls")),
    path("", include("games.history.api.urls")),
    path("", include("games.review.urls")),
    path("game-lengths/", GameLength.as_view()),
    path("schema/", reference.Schema.as_view(), name="api-schema"),
]

urlpatterns = [
    # Addresses are tried in order, and those of games are by far the busiest.
    path("api/v1/", include(api)),
    path("", include("accounts.pages.urls")),
    path("", include("games.pages.urls")),
    path("", include("games.history.urls")),
    path("", include("games.rankings.urls")),
    path("", include("games.house_rules.urls")),
    path("", include("games.scorepad.urls")),
    path("", include("games.social.urls")),
    path("", include("accounts.notifications.urls")),
    path("theme/", pages.set_theme, name="set-theme"),
    re_path(r"^(?P<language>es|en)\.webmanifest$", pages.manifest, name="manifest"),
    path("docs/api/", reference.page, name="api-reference"),
    re_path(
        r"^docs/api/(?P<name>swagger-ui-bundle\.js|swagger-ui\.css)$",
        reference.swagger_file,
        name="swagger-file",
    ),
    path("admin/", admin.site.urls),
    re_path(r"^i18n/(?P<language>es|en)\.js$", pages.script_translations, name="translations"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
