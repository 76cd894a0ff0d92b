from django.urls import path

from games.clubs import api

api_urls = [
    path("clubs/", api.Clubs.as_view()),
    path("clubs/<str:club_id>/join/", api.Join.as_view()),
    path("clubs/<str:club_id>/members/", api.Members.as_view()),
]
