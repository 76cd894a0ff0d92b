from django.urls import path

from games.scorepad import api, pages

urlpatterns = [
    path("scorepad/", pages.start, name="scorepad"),
    path("scorepad/<slug:code>/", pages.sheet, name="scorepad-sheet"),
    path("scorepad/<slug:code>/settings/", pages.settings, name="scorepad-settings"),
    path("scorepad/<slug:code>/delete/", pages.delete, name="scorepad-delete"),
    path("api/v1/scorepads/", api.Pads.as_view()),
    path("api/v1/scorepads/<slug:code>/", api.OnePad.as_view()),
    path("api/v1/scorepads/<slug:code>/previews/", api.Previews.as_view()),
    path("api/v1/scorepads/<slug:code>/hands/", api.Hands.as_view()),
    path("api/v1/scorepads/<slug:code>/hands/<int:id>/", api.OneHand.as_view()),
    path("api/v1/scorepads/<slug:code>/hands/<int:id>/restore/", api.Restore.as_view()),
]
