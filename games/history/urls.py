from django.urls import path

from games.history import pages

urlpatterns = [
    path("games/<game:game_id>/sheet/", pages.score_sheet, name="score-sheet"),
    path("games/<game:game_id>/replay/", pages.replay, name="replay"),
    path("games/<game:game_id>/deals/", pages.deals, name="deals"),
    path("players/<str:username>/games/", pages.history, name="history"),
]
