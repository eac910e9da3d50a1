"""The addresses of studies: for their teams, for their participants, and in the API."""

from django.urls import include, path

from webapp.studies.participants import consent, questionnaire, settings_screens
from webapp.studies.participants.images import send_image
from webapp.studies.researchers import api, downloads, editor, images, lifecycle, monitoring, team

app_name = "studies"
in_study = [
    path("", monitoring.show_overview, name="study"),
    path("edit/", editor.edit_part, name="edit"),
    path("edit/<path:path>", editor.edit_part),
    path("images/", images.manage_images, name="images"),
    path("replace/", lifecycle.replace_draft, name="replace"),
    path("definition.yaml", lifecycle.download_draft, name="download"),
    path("preview/", lifecycle.preview_draft, name="preview"),
    path("state/", lifecycle.set_state_or_launch, name="move"),
    path("delete/", lifecycle.delete_study, name="delete"),
    path("progress/", monitoring.show_progress, name="progress"),
    path("people/", monitoring.find_participant, name="find-person"),
    path("people/<slug:name>/", monitoring.manage_participant, name="person"),
    path("team/", team.manage_team, name="team"),
    path("exports/", downloads.list_files, name="exports"),
    path("exports/<str:name>", downloads.request_file, name="export"),
    path("exports/<str:name>/<uuid:job_id>/", downloads.show_job, name="export-job"),
    path("exports/<str:name>/<uuid:job_id>/download/", downloads.download_job_file, name="export-job-file"),
    path("data-set/", downloads.create_data_set, name="data-set"),
    path("data-set/<uuid:job_id>/", downloads.show_data_set_job, name="data-set-job"),
    path("codes/", downloads.check_codes, name="codes"),
]
# A tilde keeps these apart from the keys of a layout's sections.
by_private_link = [
    path("", questionnaire.take_step, name="take"),
    path("~withdraw/", questionnaire.withdraw, name="withdraw"),
    path("~change/", settings_screens.apply_change, name="change"),
    path("~review/", settings_screens.review_change, name="review"),
    path("<slug:section>/", settings_screens.show_inner_layer),
]
urlpatterns = [
    path("studies/", lifecycle.list_studies, name="home"),
    path("studies/<slug:key>/", include(in_study)),
    path("s/<slug:key>/", consent.arrive, name="arrive"),
    path("s/<slug:key>/images/<str:name>", send_image, name="image"),
    path("t/<slug:token>/", include(by_private_link)),
    path("api/v1/studies/", api.StudiesView.as_view()),
    path("api/v1/studies/<slug:key>/exports/<str:name>", api.StudyExportView.as_view()),
]
