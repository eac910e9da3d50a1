from django.urls import path

from webapp.lab.views import candidates, datasets, domains, runs

app_name = "lab"
urlpatterns = [
    path("", datasets.home, name="home"),
    path("uploads/<uuid:pk>/", datasets.columns, name="columns"),
    path("uploads/<uuid:pk>/discard/", datasets.discard, name="discard"),
    path("data/<uuid:pk>/", datasets.data_set, name="data-set"),
    path("demo/", datasets.demo, name="demo"),
    path("data/<uuid:pk>/compare/", datasets.compare, name="compare"),
    path("data/<uuid:pk>/mapping.yaml", datasets.mapping, name="mapping"),
    path("data/<uuid:pk>/delete/", datasets.delete, name="delete"),
    path("runs/<uuid:pk>/", runs.run, name="run"),
    path("runs/<uuid:pk>/<slug:name>.svg", runs.chart, name="chart"),
    path("runs/<uuid:pk>/results.csv", runs.results, name="results"),
    path("runs/<uuid:pk>/cancel/", runs.cancel, name="cancel"),
    path("results/<uuid:pk>/", candidates.candidate, name="candidate"),
    path("results/<uuid:pk>/preview/", candidates.preview, name="preview"),
    path("results/<uuid:pk>/calibration.svg", candidates.calibration, name="calibration"),
    path("domains/<slug:key>/answers/", domains.collect, name="collect"),
    path("domains/<slug:key>/", domains.domain, name="domain"),
    path("domains/<slug:key>/labels/", domains.labels, name="labels"),
    path("domains/<slug:key>/labels/<int:position>/", domains.labels, name="factor-labels"),
    path("domains/<slug:key>/first/<int:position>/", domains.put_first, name="put-first"),
    path("domains/<slug:key>/offer/<slug:set_key>/", domains.offer, name="offer"),
    path("domains/<slug:key>/withdraw/", domains.withdraw, name="withdraw"),
    path("domains/<slug:key>/listing/", domains.listing, name="listing"),
    path("administration/", domains.administration, name="administration"),
]
