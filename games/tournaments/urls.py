from django.urls import path

from games.tournaments import api, organiser_pages, pages, sockets

ONE = "tournaments/<str:tournament_id>/"

api_urls = [
    path("tournaments/", api.Tournaments.as_view()),
    path("tournament-lengths/", api.Lengths.as_view()),
    path(ONE, api.OneTournament.as_view()),
    path(f"{ONE}join/", api.Join.as_view()),
    path(f"{ONE}leave/", api.Leave.as_view()),
    path(f"{ONE}start/", api.Start.as_view()),
    path(f"{ONE}cancel/", api.Cancel.as_view()),
    path(f"{ONE}entrants/", api.Entrants.as_view()),
    path(f"{ONE}entrants/<id:entrant_id>/", api.OneEntrant.as_view()),
    path(f"{ONE}pairings/", api.Pairings.as_view()),
    path(f"{ONE}pairings/<id:pairing_id>/places/", api.Places.as_view()),
    path(f"{ONE}standings/", api.Standings.as_view()),
    path(f"{ONE}standings/csv/", api.StandingsCsv.as_view(), name="api-tournament-csv"),
    path(f"{ONE}rulings/", api.Rulings.as_view()),
]

page_urls = [
    path("tournaments/", pages.listing, name="tournaments"),
    path("tournaments/new/", organiser_pages.new, name="new-tournament"),
    path("tournaments/length/", organiser_pages.estimate, name="tournament-length"),
    path(ONE, pages.tournament_page, name="tournament"),
    path(f"{ONE}join/", pages.join, name="tournament-join"),
    path(f"{ONE}leave/", pages.leave, name="tournament-leave"),
    path(f"{ONE}projector/", pages.projector, name="tournament-projector"),
    path(f"{ONE}pad/<id:number>/<slug:table_code>/", pages.pad, name="tournament-pad"),
    path(f"{ONE}start/", organiser_pages.start, name="tournament-start"),
    path(f"{ONE}cancel/", organiser_pages.cancel, name="tournament-cancel"),
    path(f"{ONE}manage/", organiser_pages.manage, name="tournament-manage"),
    path(f"{ONE}rename/<id:entrant_id>/", organiser_pages.rename, name="tournament-rename"),
    path(f"{ONE}remove/<id:entrant_id>/", organiser_pages.remove, name="tournament-remove"),
    path(f"{ONE}tables/<id:pairing_id>/", organiser_pages.places, name="tournament-places"),
    path(f"{ONE}sheets/", organiser_pages.sheets, name="tournament-sheets"),
]

socket_urls = [path(ONE, sockets.TournamentSocket.as_asgi())]
