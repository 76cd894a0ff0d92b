from django.urls import path

from games.programs import api, pages

api_urls = [path("programs/", api.Programs.as_view())]
page_urls = [path("programs/", pages.programs, name="programs")]
