from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView, TemplateView

from chinchon_site import pages
from chinchon_site.about import indexing
from chinchon_site.about import urls as about
from chinchon_site.core import features
from chinchon_site.openapi import reference
from chinchon_site.server import errors

admin.site.index_template = "admin/first_page.html"

page_urls = [*features.urls("page_urls"), *about.page_urls]
urlpatterns = [
    # Addresses are tried in order, and those of the API are by far the busiest.
    path("api/v1/", include(features.urls("api_urls"))),
    path("api/v1/schema/", reference.Schema.as_view(), name="api-schema"),
    *page_urls,
    *indexing.in_each_language(page_urls),
    path("more/", TemplateView.as_view(template_name="site/more.html"), name="more"),
    path(
        "programmers/",
        TemplateView.as_view(template_name="site/programmers.html"),
        name="programmers",
    ),
    path("expired/", errors.form_expired, name="form-expired"),
    path("theme/", pages.set_theme, name="set-theme"),
    re_path(r"^(?P<language>es|es-ar|en)\.webmanifest$", pages.manifest, name="manifest"),
    path("docs/api/", reference.page, name="api-reference"),
    re_path(
        r"^docs/api/(?P<name>swagger-ui-bundle\.js|swagger-ui\.css)$",
        reference.swagger_file,
        name="swagger-file",
    ),
    # The site's own page says what a new password ends, and limits guesses at the old one.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    re_path(
        r"^i18n/(?P<language>es|es-ar|en)\.js$", pages.script_translations, name="translations"
    ),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
