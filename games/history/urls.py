from django.urls import path

from games.history import api, pages

page_urls = [
    path("games/<game:game_id>/sheet/", pages.score_sheet, name="score-sheet"),
    path("games/<game:game_id>/replay/", pages.replay, name="replay"),
    path("games/<game:game_id>/deals/", pages.deals, name="deals"),
    path("players/<str:username>/games/", pages.history, name="history"),
]


api_urls = [
    path("games/<str:game_id>/record/", api.Record.as_view(), name="api-record"),
    path("games/<str:game_id>/replay/", api.Replay.as_view()),
    path("games/<str:game_id>/sheet/", api.Sheet.as_view()),
    path("players/<str:username>/games/", api.History.as_view()),
    path("players/<str:username>/games/tally/", api.HistoryTally.as_view()),
    path("players/<str:username>/games/csv/", api.HistoryCsv.as_view(), name="api-history-csv"),
    path("players/<str:username>/games/records/", api.Records.as_view()),
]
