"""Find the check that holds for a home as it is now, or have a worker make one."""

from django.db import transaction
from django.utils.translation import get_language

from webapp.homes.fingerprints import compute_report_fingerprint, compute_situations_fingerprint
from webapp.homes.models import HomeCheck, StoredHome
from webapp.jobs import queueing
from webapp.jobs.models import JobStatus
from webapp.preferences.models import StoredPreferences

# Browsers that share a home can differ in their settings and language, and then each has a check of its own.
MAX_CHECKS_OF_A_HOME = 4


def find_or_queue_check(stored: StoredHome, household: StoredPreferences | None) -> HomeCheck:
    """Return the check of this home with these settings, which may be unfinished or have failed."""
    fingerprint = compute_report_fingerprint(stored, household)
    current = stored.checks.filter(report_fingerprint=fingerprint)
    if check := current.first():
        return check

    fields = {
        "household": household,
        "language": get_language(),
        "situations_fingerprint": compute_situations_fingerprint(stored),
    }
    with transaction.atomic():
        check, is_new = stored.checks.get_or_create(report_fingerprint=fingerprint, defaults=fields)
        if is_new:
            _delete_replaced(check)
    if is_new:
        queueing.send([check])
    return check


def find_check_with_situations(stored: StoredHome) -> HomeCheck | None:
    """Return a finished check whose situations still hold, though its report may not."""
    fingerprint = compute_situations_fingerprint(stored)
    return stored.checks.filter(situations_fingerprint=fingerprint, status=JobStatus.DONE).defer("report").first()


def forget_failures(stored: StoredHome) -> None:
    """Delete the checks that failed, so that the next page which needs one queues it again."""
    stored.checks.filter(status=JobStatus.FAILED).delete()


def _delete_replaced(newest: HomeCheck) -> None:
    # A job that is running stops when it finds its row gone.
    others = HomeCheck.objects.filter(home=newest.home_id).exclude(pk=newest.pk)
    others.filter(household=newest.household, language=newest.language).delete()
    if others.count() >= MAX_CHECKS_OF_A_HOME:
        others.delete()
