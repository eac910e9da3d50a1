"""The pages of a home, under /home/."""

from django.urls import include, path

from webapp.homes.views import editing, home_data, judgements, policy_page, report_pages

app_name = "homes"
home_patterns = [
    path("", report_pages.show_report, name="report"),
    path("scenarios/", report_pages.play_scenario, name="scenarios"),
    path("automations/", editing.upload_automations, name="automations"),
    path("automations/routine/", editing.add_routine, name="routine"),
    path("automations/remove/", editing.remove_automations, name="remove"),
    path("automations/history/", editing.upload_history, name="history"),
    path("automations/<int:position>/", editing.edit_hints, name="hints"),
    path("devices/", editing.edit_devices, name="devices"),
    path("policies/", policy_page.edit_policies, name="policies"),
    path("view/", judgements.show_opinions, name="view"),
    path("view/judge/", judgements.judge_situation, name="judge"),
    path("view/rule/", judgements.edit_rule, name="rule"),
    path("view/rule/<slug:key>/", judgements.edit_rule, name="rule"),
    path("data/", home_data.data, name="data"),
]
urlpatterns = [path("home/", include(home_patterns))]
