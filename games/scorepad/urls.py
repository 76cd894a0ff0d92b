from django.urls import path

from games.scorepad import api, pages, sockets

page_urls = [
    path("scorepad/", pages.start, name="scorepad"),
    path("scorepad/<slug:code>/", pages.sheet, name="scorepad-sheet"),
    path("scorepad/<slug:code>/settings/", pages.settings, name="scorepad-settings"),
    path("scorepad/<slug:code>/dealer/", pages.first_dealer, name="scorepad-dealer"),
    path("scorepad/<slug:code>/delete/", pages.delete, name="scorepad-delete"),
]
api_urls = [
    path("scorepads/", api.Pads.as_view()),
    path("scorepads/<slug:code>/", api.OnePad.as_view()),
    path("scorepads/<slug:code>/previews/", api.Previews.as_view()),
    path("scorepads/<slug:code>/hands/", api.Hands.as_view()),
    path("scorepads/<slug:code>/hands/<id:id>/", api.OneHand.as_view()),
    path("scorepads/<slug:code>/hands/<id:id>/restore/", api.Restore.as_view()),
]

socket_urls = [path("scorepads/<slug:code>/", sockets.PadSocket.as_asgi())]
