"""Download a study's files as a researcher does, standing in for the worker that writes some of them."""

from lxml import html

from webapp.studies.tasks import write_export
from webapp.studies.usable_answers import build_data_set, save_data_set


def make_data_set(study, owner):
    return save_data_set(study, build_data_set(study, owner))


def download_when_written(client, reply):
    """If the reply is the page of an export job, do the job and follow the page's link. Otherwise return the reply."""
    match = reply.resolver_match
    if match.view_name != "studies:export-job" or reply.status_code != 200 or not reply.context["job"]:
        return reply
    write_export(match.kwargs["job_id"])
    page = html.fromstring(client.get(reply.wsgi_request.path).content)
    (address,) = page.xpath("//a[normalize-space() = 'Download']/@href")
    return client.get(address)


def download_file(researcher, study, name):
    reply = researcher.get(f"/studies/{study.key}/exports/{name}", follow=True)
    reply = download_when_written(researcher, reply)
    assert reply.streaming
    return reply.getvalue()
