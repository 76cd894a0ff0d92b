from django.urls import path

from games.sockets.game import GameSocket
from games.sockets.lobby import LobbySocket
from games.sockets.me import MySocket

socket_urls = [
    path("games/<game:game_id>/", GameSocket.as_asgi()),
    path("lobby/", LobbySocket.as_asgi()),
    path("me/", MySocket.as_asgi()),
]
