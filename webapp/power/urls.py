"""The address of a study's power analysis."""

from django.urls import path

from webapp.power import views

app_name = "power"
urlpatterns = [
    path("studies/<slug:key>/power/", views.study_power, name="of-study"),
]
