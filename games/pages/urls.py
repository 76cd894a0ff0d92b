from django.urls import URLPattern, path

from games.pages import table

urlpatterns: list[URLPattern] = [
    path("games/<game:game_id>/", table.game_page, name="game"),
]
