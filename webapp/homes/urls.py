from django.urls import include, path

from webapp.homes.views import describing, judging, keeping, policies, reporting

app_name = "homes"
own = [
    path("", reporting.report, name="report"),
    path("scenarios/", reporting.scenarios, name="scenarios"),
    path("automations/", describing.automations, name="automations"),
    path("automations/routine/", describing.routine, name="routine"),
    path("automations/remove/", describing.remove, name="remove"),
    path("automations/history/", describing.history, name="history"),
    path("automations/<int:position>/", describing.hints, name="hints"),
    path("devices/", describing.devices, name="devices"),
    path("policies/", policies.policies, name="policies"),
    path("view/", judging.view, name="view"),
    path("view/judge/", judging.judge, name="judge"),
    path("view/rule/", judging.rule, name="rule"),
    path("view/rule/<slug:key>/", judging.rule, name="rule"),
    path("data/", keeping.data, name="data"),
]
urlpatterns = [path("home/", include(own)), path("h/<slug:token>/", keeping.private_link, name="private-link")]
