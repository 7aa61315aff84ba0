"""Every floor's routes."""

from django.urls import include, path

urlpatterns = [
    path("", include("lynus.accounts.urls")),
    path("", include("lynus.accounts.login_urls")),
    path("modeller/", include("lynus.providers.urls")),
    path("regelverk/", include("regulations.urls")),
    path("rutiner/", include("procedures.urls")),
    path("saker/", include("cases.urls")),
    path("api/v1/", include("cases.api.routes")),
    path("", include("cases.operations.urls")),
]
