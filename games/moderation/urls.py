from django.urls import path

from games.moderation import api, desk_pages, pages

api_urls = [
    path("reports/", api.Reports.as_view()),
    path("me/sanctions/", api.OwnSanctions.as_view()),
    path("me/sanctions/<id:sanction_id>/answer/", api.OwnAnswer.as_view()),
    path("moderation/reports/", api.Queue.as_view()),
    path("moderation/reports/<id:report_id>/status/", api.ReportStatus.as_view()),
    path("moderation/reports/<id:report_id>/chat/", api.ReportChat.as_view()),
    path("moderation/reports/<id:report_id>/text/", api.ReportText.as_view()),
    path("moderation/players/<str:username>/", api.PlayerCase.as_view()),
    path("moderation/players/<str:username>/sanctions/", api.PlayerSanctions.as_view()),
    path("moderation/players/<str:username>/struck-out/<str:contest_id>/", api.StruckOut.as_view()),
    path("moderation/players/<str:username>/replaced-name/", api.ReplacedName.as_view()),
    path("moderation/sanctions/<id:sanction_id>/", api.OneSanction.as_view()),
    path("moderation/log/", api.Log.as_view()),
]

REPORTABLE = {
    "player": "players/<str:username>",
    "table": "games/<game:game_id>",
    "club": "clubs/<game:club_id>",
    "tournament": "tournaments/<game:tournament_id>",
}

page_urls = [
    *(
        path(f"{page}/report/", pages.report, {"subject": subject}, name=f"{subject}_report")
        for subject, page in REPORTABLE.items()
    ),
    path("account/sanctions/", pages.own_sanctions, name="sanctions"),
    path("account/sanctions/<id:sanction_id>/", pages.own_sanctions, name="sanction-answer"),
    path("moderation/", desk_pages.queue, name="desk"),
    path("moderation/log/", desk_pages.log, name="desk-log"),
    path("moderation/players/<str:username>/", desk_pages.case, name="desk-case"),
    path("moderation/players/<str:username>/dismiss/", desk_pages.dismiss_all, name="desk-dismiss"),
    path("moderation/players/<str:username>/rename/", desk_pages.rename, name="desk-rename"),
    path(
        "moderation/players/<str:username>/results/<str:contest_id>/",
        desk_pages.strike,
        name="desk-strike",
    ),
    path("moderation/reports/<id:report_id>/", desk_pages.settle, name="desk-settle"),
    path("moderation/reports/<id:report_id>/erase/", desk_pages.erase, name="desk-erase"),
    path("moderation/sanctions/<id:sanction_id>/lift/", desk_pages.lift, name="desk-lift"),
]
