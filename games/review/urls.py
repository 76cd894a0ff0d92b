from django.urls import path

from games.review import api, pages

page_urls = [path("games/<game:game_id>/try-again/", pages.try_again, name="try-again")]
api_urls = [
    path("games/<str:game_id>/review/", api.MyReview.as_view()),
    path("games/<str:game_id>/precision/", api.MyPrecision.as_view()),
    path("games/<str:game_id>/try-again/", api.TryAgain.as_view()),
    path("me/precision/", api.MyTrend.as_view()),
    path("games/<str:game_id>/hint/", api.Hint.as_view()),
]
