from django.urls import path

from games.review import api

api_urls = [
    path("games/<str:game_id>/review/", api.MyReview.as_view()),
    path("games/<str:game_id>/hint/", api.Hint.as_view()),
]
