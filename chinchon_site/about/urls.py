from django.urls import path, re_path

from chinchon_site.about import pages, well_known

page_urls = [
    path("help/", pages.help_page, name="help"),
    re_path(r"^help/(?P<topic>[a-z-]{1,40})/$", pages.help_page, name="help-topic"),
    path("privacy/", pages.legal_page, {"name": "privacy"}, name="privacy"),
    path("terms/", pages.legal_page, {"name": "terms"}, name="terms"),
    path("contact/", pages.legal_page, {"name": "contact"}, name="contact"),
    path("robots.txt", well_known.robots, name="robots"),
    path("sitemap.xml", well_known.sitemap, name="sitemap"),
    path(".well-known/security.txt", well_known.security, name="security"),
]
