from django.urls import include, path

from games.social import pages
from games.social.api import chat, tables

api = [
    path("challenges/", tables.Challenges.as_view()),
    path("challenges/<game:game_id>/accept/", tables.Accept.as_view()),
    path("challenges/<game:game_id>/decline/", tables.Decline.as_view()),
    path("games/<game:game_id>/rematch/", tables.Rematch.as_view()),
    path("quick-match/", tables.QuickMatch.as_view()),
    path("me/following/games/", tables.FollowedGames.as_view()),
    path("games/<game:game_id>/chat/", chat.Chat.as_view()),
    path("games/<game:game_id>/chat/seen/", chat.ChatSeen.as_view()),
    path("games/<game:game_id>/chat/<int:line_id>/report/", chat.ReportLine.as_view()),
    path("players/<str:username>/mute/", chat.Mute.as_view()),
    path("me/muted/", chat.Muted.as_view()),
]

urlpatterns = [
    path("friends/", pages.friends, name="friends"),
    path("games/challenge/", pages.challenge, name="challenge"),
    path("games/quick/<slug:pace>/", pages.quick_match, name="quick-match"),
    path("games/<game:game_id>/decline/", pages.decline, name="decline-offer"),
    path("api/v1/", include(api)),
]
