from django.urls import path

from games.rankings import api, pages

page_urls = [
    path("rankings/", pages.rankings, name="rankings"),
    path("players/<str:username>/", pages.profile, name="profile"),
]
api_urls = [
    path("rankings/", api.Rankings.as_view()),
    path("players/<str:username>/", api.Player.as_view()),
    path("games/<str:game_id>/ratings/", api.GameRatings.as_view()),
]
