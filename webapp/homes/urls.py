"""The pages of a home, under /home/."""

from django.urls import include, path

from webapp.homes.views import (
    automation_pages,
    device_page,
    history_page,
    home_data,
    judgements,
    policy_page,
    report_page,
    scenario_page,
    waiting,
)

app_name = "homes"
home_patterns = [
    path("", report_page.show_report, name="report"),
    path("check-again/", waiting.retry_check, name="retry"),
    path("corrections.yaml", home_data.download_corrections, name="corrections"),
    path("scenarios/", scenario_page.play_scenario, name="scenarios"),
    path("automations/", automation_pages.upload_automations, name="automations"),
    path("automations/routine/", automation_pages.add_routine, name="routine"),
    path("automations/remove/", automation_pages.remove_automations, name="remove"),
    path("automations/history/", history_page.upload_history, name="history"),
    path("automations/<int:position>/", automation_pages.edit_hints, name="hints"),
    path("devices/", device_page.edit_devices, name="devices"),
    path("policies/", policy_page.edit_policies, name="policies"),
    path("view/", judgements.show_opinions, name="view"),
    path("view/judge/", judgements.judge_situation, name="judge"),
    path("view/rule/", judgements.edit_rule, name="rule"),
    path("view/rule/<slug:key>/", judgements.edit_rule, name="rule"),
    path("data/", home_data.data, name="data"),
]
urlpatterns = [path("home/", include(home_patterns))]
