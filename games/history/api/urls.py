from django.urls import path

from games.history.api import routes

urlpatterns = [
    path("games/<game:game_id>/record/", routes.Record.as_view(), name="api-record"),
    path("games/<game:game_id>/replay/", routes.Replay.as_view()),
    path("games/<game:game_id>/sheet/", routes.Sheet.as_view()),
    path("players/<str:username>/games/", routes.History.as_view()),
    path("players/<str:username>/games/tally/", routes.HistoryTally.as_view()),
    path("players/<str:username>/games/csv/", routes.HistoryCsv.as_view(), name="api-history-csv"),
]
