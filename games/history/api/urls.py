from django.urls import path

from games.history.api import routes

urlpatterns = [
    path("games/<game:game_id>/record/", routes.Record.as_view(), name="api-record"),
]
