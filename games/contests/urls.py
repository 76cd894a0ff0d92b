from django.urls import path

from games.contests import api, pages, sockets

page_urls = [
    path("contests/", pages.contests, name="contests"),
    path("contests/new/", pages.new_contest, name="new-contest"),
    path("contests/reminder/", pages.reminder, name="daily-reminder"),
    path("contests/<slug:contest_id>/", pages.contest_page, name="contest"),
    path("contests/<slug:contest_id>/play/", pages.play, name="play-contest"),
    path("contests/<slug:contest_id>/compare/", pages.compare, name="compare-hands"),
    path("contests/<slug:contest_id>/return-match/", pages.return_match, name="return-match"),
]

api_urls = [
    path("contests/", api.Contests.as_view()),
    path("contests/<str:contest_id>/", api.OneContest.as_view()),
    path("contests/<str:contest_id>/play/", api.Play.as_view()),
    path("contests/<str:contest_id>/standings/", api.Standings.as_view()),
    path("contests/<str:contest_id>/result/", api.MyResult.as_view()),
    path("contests/<str:contest_id>/comparison/", api.Comparison.as_view()),
    path("contests/<str:contest_id>/return-match/", api.ReturnMatch.as_view()),
    path("daily-deals/", api.Days.as_view()),
    path("daily-deals/month/", api.Month.as_view()),
    path("me/daily-deals/", api.MyHabit.as_view()),
]

socket_urls = [path("contests/<slug:contest_id>/", sockets.StandingsSocket.as_asgi())]
