from django.urls import path

from games.api import lobby, more_time, play, vacation

# The busiest route comes first. Ids match any text, so a malformed one gets 401 before 404.
api_urls = [
    path("games/<str:game_id>/moves/", play.Moves.as_view()),
    path("games/", lobby.Games.as_view()),
    path("games/<str:game_id>/", play.OneGame.as_view()),
    path("games/<str:game_id>/join/", lobby.Join.as_view()),
    path("games/<str:game_id>/leave/", lobby.Leave.as_view()),
    path("games/<str:game_id>/start/", lobby.Start.as_view()),
    path("games/<str:game_id>/calendar/", lobby.Calendar.as_view()),
    path("games/<str:game_id>/bots/", lobby.Bots.as_view()),
    path("games/<str:game_id>/events/", play.Events.as_view()),
    path("games/<str:game_id>/orders/", play.Orders.as_view()),
    path("games/<str:game_id>/time/", more_time.MoreTime.as_view()),
    path("games/<str:game_id>/seen/", play.Seen.as_view()),
    path("game-lengths/", lobby.GameLength.as_view()),
    path("me/vacation/", vacation.MyVacation.as_view()),
]
