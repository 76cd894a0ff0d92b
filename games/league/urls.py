from django.urls import path

from games.league import api, pages

api_urls = [
    path("league/", api.MyLeague.as_view()),
    path("league/join/", api.JoinLeague.as_view()),
    path("league/leave/", api.LeaveLeague.as_view()),
]

page_urls = [
    path("league/", pages.league, name="league"),
    path("league/join/", pages.join, name="league-join"),
    path("league/leave/", pages.leave, name="league-leave"),
]
