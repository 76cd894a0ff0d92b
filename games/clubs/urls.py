from django.urls import path

from games.clubs import api, pages

api_urls = [
    path("clubs/", api.Clubs.as_view()),
    path("clubs/<str:club_id>/", api.OneClub.as_view()),
    path("clubs/<str:club_id>/join/", api.Join.as_view()),
    path("clubs/<str:club_id>/leave/", api.Leave.as_view()),
    path("clubs/<str:club_id>/invite/", api.Invite.as_view()),
    path("clubs/<str:club_id>/members/", api.Members.as_view()),
    path("clubs/<str:club_id>/members/<str:username>/", api.OneMember.as_view()),
    path("clubs/<str:club_id>/games/", api.Games.as_view()),
    path("clubs/<str:club_id>/standings/", api.Standings.as_view()),
    path("clubs/<str:club_id>/seasons/", api.Seasons.as_view()),
]

page_urls = [
    path("clubs/", pages.clubs, name="clubs"),
    path("clubs/<slug:club_id>/", pages.club_page, name="club"),
    path("clubs/<slug:club_id>/join/", pages.join, name="join-club"),
    path("clubs/<slug:club_id>/act/", pages.act, name="club-action"),
    path("clubs/<slug:club_id>/invitation/", pages.invitation, name="club-invitation"),
    path("clubs/<slug:club_id>/standings/", pages.season_page, name="club-season"),
    path("clubs/<slug:club_id>/members/", pages.members, name="club-members"),
    path("clubs/<slug:club_id>/members/<str:username>/", pages.member_page, name="club-member"),
    path("clubs/<slug:club_id>/settings/", pages.settings_page, name="club-settings"),
    path("clubs/<slug:club_id>/tables/new/", pages.new_table, name="club-table"),
]
