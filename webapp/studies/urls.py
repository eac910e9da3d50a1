from django.urls import include, path

from webapp.studies import api
from webapp.studies.views import arriving, authoring, editing, exporting, screens, sharing, taking, watching

app_name = "studies"
in_study = [
    path("", watching.overview, name="study"),
    path("edit/", editing.edit, name="edit"),
    path("edit/<path:path>", editing.edit),
    path("replace/", authoring.replace, name="replace"),
    path("definition.yaml", authoring.download, name="download"),
    path("preview/", authoring.preview, name="preview"),
    path("state/", authoring.move, name="move"),
    path("delete/", authoring.delete, name="delete"),
    path("progress/", watching.progress, name="progress"),
    path("people/<slug:name>/", watching.person, name="person"),
    path("team/", sharing.team, name="team"),
    path("exports/", exporting.exports, name="exports"),
    path("exports/<str:name>", exporting.export, name="export"),
    path("data-set/", exporting.data_set, name="data-set"),
    path("codes/", exporting.codes, name="codes"),
]
by_private_link = [
    path("", taking.take, name="take"),
    path("~withdraw/", taking.withdraw, name="withdraw"),
    path("~change/", screens.change, name="change"),
    path("~review/", screens.review, name="review"),
    path("<slug:section>/", screens.inner_layer),
]
urlpatterns = [
    path("studies/", authoring.home, name="home"),
    path("studies/<slug:key>/", include(in_study)),
    path("s/<slug:key>/", arriving.arrive, name="arrive"),
    path("t/<slug:token>/", include(by_private_link)),
    path("api/v1/studies/", api.Studies.as_view()),
    path("api/v1/studies/<slug:key>/exports/<str:name>", api.Exported.as_view()),
]
