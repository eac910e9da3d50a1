from webapp.reports.models import Report
from webapp.reports.tasks import analyse


def computed(researcher, address, **fields):
    researcher.post(address, {"compute": "", **fields})
    analyse(Report.objects.get(status="queued").pk)
    return researcher.get(address)


def means_on(page):
    return {mean.terms[-1]: round(mean.value, 2) for mean in page.context["findings"].questionnaire.means}
