from django.urls import path

from accounts.api import comfort, me, relations, sign_in, tokens

api_urls = [
    path("accounts/", sign_in.Accounts.as_view()),
    path("guests/", sign_in.Guests.as_view()),
    path("guest-links/", sign_in.GuestLinks.as_view()),
    path("tokens/", sign_in.Tokens.as_view()),
    path("password-resets/", sign_in.PasswordResets.as_view()),
    path("me/", me.Me.as_view()),
    path("me/comfort/", comfort.OwnComfort.as_view()),
    path("me/upgrade/", me.Upgrade.as_view()),
    path("me/password/", me.Password.as_view()),
    path("me/email/", me.Email.as_view()),
    path("me/email/link/", me.EmailLink.as_view()),
    path("me/email/code/", me.EmailCode.as_view()),
    path("me/export/", me.Export.as_view()),
    path("me/deletion/", me.Deletion.as_view()),
    path("me/tokens/", tokens.OwnTokens.as_view()),
    path("me/tokens/<id:id>/", tokens.OwnToken.as_view()),
    path("me/following/", relations.Following.as_view()),
    path("me/blocked/", relations.Blocked.as_view()),
    path("players/<str:username>/follow/", relations.Follow.as_view()),
    path("players/<str:username>/block/", relations.Block.as_view()),
    path("players/<str:username>/report/", relations.Report.as_view()),
]
