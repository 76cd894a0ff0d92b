from allauth.account import views as allauth
from django.urls import include, path

urlpatterns = [
    path("account/", allauth.email, name="account"),
    path("account/", include("allauth.account.urls")),
]
