from django.urls import path

from games.social import api, new_game, pages

api_urls = [
    path("challenges/", api.Challenges.as_view()),
    path("challenges/<str:game_id>/accept/", api.Accept.as_view()),
    path("challenges/<str:game_id>/decline/", api.Decline.as_view()),
    path("games/<str:game_id>/rematch/", api.Rematch.as_view()),
    path("quick-match/", api.QuickMatch.as_view()),
    path("me/friends/", api.Friends.as_view()),
    path("players/<str:username>/play-again/", api.PlayAgain.as_view()),
    path("me/following/games/", api.FollowedGames.as_view()),
    path("games/<str:game_id>/chat/", api.Chat.as_view()),
    path("games/<str:game_id>/chat/seen/", api.ChatSeen.as_view()),
    path("games/<str:game_id>/chat/<id:line_id>/report/", api.ReportLine.as_view()),
    path("players/<str:username>/mute/", api.Mute.as_view()),
    path("players/", api.Players.as_view()),
    path("me/muted/", api.Muted.as_view()),
]

page_urls = [
    path("friends/", pages.my_friends, name="friends"),
    path("players/<str:username>/play-again/", pages.invite_again, name="play-again"),
    path("players/", pages.players, name="players"),
    path("games/new/", new_game.page, name="new-table"),
    path("games/<game:game_id>/sit/", new_game.join, name="join-table"),
    path("games/challenge/", pages.challenge, name="challenge"),
    path("games/<game:game_id>/decline/", pages.decline, name="decline-offer"),
]
