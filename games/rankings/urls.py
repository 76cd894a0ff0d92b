from django.urls import path

from games.rankings import api, pages

urlpatterns = [
    path("rankings/", pages.rankings, name="rankings"),
    path("players/<str:username>/", pages.profile, name="profile"),
    path("api/v1/rankings/", api.Rankings.as_view()),
    path("api/v1/players/<str:username>/", api.Player.as_view()),
    path("api/v1/games/<game:game_id>/ratings/", api.GameRatings.as_view()),
]
