from django.urls import path

from games.review import api

urlpatterns = [
    path("games/<game:game_id>/review/", api.MyReview.as_view()),
    path("games/<game:game_id>/hint/", api.Hint.as_view()),
]
