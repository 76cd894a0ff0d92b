from django.urls import path

from accounts.oauth import api, consent, endpoints, pages

page_urls = [
    path(".well-known/oauth-authorization-server", endpoints.metadata, name="oauth-metadata"),
    # Under /api/, which pages of other sites may call.
    path("api/oauth/token/", endpoints.token, name="oauth-token"),
    path("api/oauth/device/", endpoints.device_authorization, name="oauth-device-authorization"),
    path("api/oauth/revoke/", endpoints.revocation, name="oauth-revocation"),
    path("oauth/authorize/", consent.authorize, name="oauth-authorize"),
    path("device/", consent.device, name="oauth-device"),
    path("account/connected/", pages.connected_apps, name="connected-apps"),
    path("account/connected/<int:authorization_id>/end/", pages.disconnect, name="disconnect-app"),
    path("account/apps/", pages.own_apps, name="own-apps"),
    path("account/apps/<int:app_id>/", pages.own_app, name="own-app"),
    path("account/apps/<int:app_id>/delete/", pages.delete_app, name="delete-app"),
]

api_urls = [
    path("me/apps/", api.Apps.as_view()),
    path("me/apps/<id:id>/", api.App.as_view()),
    path("me/authorizations/", api.Authorizations.as_view()),
    path("me/authorizations/<id:id>/", api.Authorization.as_view()),
]
