"""A form that is sent twice acts once.

After a double tap or a reload, the browser drops the first reply and waits for the second. So the repeat gets the
first one's redirect and cookies, and its view does not run. This holds for every view that answers a POST with a
redirect. A view that shows a secret redirects too, and hands the secret on with `webapp.common.one_time_secrets`.

A repeat is the browser's latest form again, from the same showing of the page. Django masks the CSRF token anew each
time that it renders a page, so the token tells one showing from the next.
"""

import json
import logging
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from http.cookies import SimpleCookie
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from webapp.common.error_pages import render_try_later
from webapp.common.models import SentForm

logger = logging.getLogger(__name__)

REMEMBERED_FOR = timedelta(minutes=2)
# How long a repeat waits for the view that is still working on the first POST, and how often it looks.
LONGEST_WAIT_SECONDS = 20
POLL_SECONDS = 0.05
# Where in `request.META` a submission is kept while its view runs.
SUBMISSION_META_KEY = "privet.submission"
# A form with this field does the same however often it is sent, so nothing of it or of its reply is stored.
SAFE_TO_REPEAT_FIELD = "safe-to-repeat"


@dataclass(frozen=True)
class Submission:
    """One POST of a form. A repeat of it has the same values."""

    browser: str  # A keyed hash of the CSRF cookie.
    fingerprint: str  # A keyed hash of all that was sent.
    # The reply's cookies hold tokens that are otherwise stored only as hashes, so only the same POST may decrypt it.
    cipher: Fernet

    @classmethod
    def from_request(cls, request: HttpRequest) -> "Submission | None":
        """Return None unless the POST has a CSRF cookie and a masked token, without which no repeat can be told."""
        csrf_cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        csrf_token = request.POST.get("csrfmiddlewaretoken", "")
        if not csrf_cookie or len(csrf_token) != CSRF_TOKEN_LENGTH:
            return None
        files = []
        for field_name in request.FILES:
            for file in request.FILES.getlist(field_name):
                files.append((field_name, file.name, file.size))
        content = json.dumps([csrf_cookie, request.get_full_path(), list(request.POST.lists()), files])
        reply_key = salted_hmac("sent form: reply", content, algorithm="sha256").digest()
        return cls(
            browser=salted_hmac("sent form: browser", csrf_cookie, algorithm="sha256").hexdigest(),
            fingerprint=salted_hmac("sent form: content", content, algorithm="sha256").hexdigest(),
            cipher=Fernet(urlsafe_b64encode(reply_key)),
        )

    def record_unless_repeat(self) -> SentForm | None:
        """Record this as the browser's latest form. If it repeats the latest, return that one's row instead."""
        now = timezone.now()
        new_values = {"fingerprint": self.fingerprint, "reply": "", "ends": now + REMEMBERED_FOR}
        with transaction.atomic():
            locked_rows = SentForm.objects.select_for_update()
            latest, is_first_form = locked_rows.get_or_create(browser=self.browser, defaults=new_values)
            if is_first_form:
                return None
            if latest.fingerprint == self.fingerprint and latest.ends > now:
                return latest
            SentForm.objects.filter(browser=self.browser).update(**new_values)
        return None

    def store_reply(self, response: HttpResponse) -> None:
        """Keep a redirect for repeats. Any other reply is a preview or a refusal, which may be asked for again."""
        # This matches nothing if the browser has sent another form meanwhile.
        own_row = SentForm.objects.filter(browser=self.browser, fingerprint=self.fingerprint)
        # A 307 only hands the form on to another view.
        if not isinstance(response, HttpResponseRedirect) or response.status_code == HTTPStatus.TEMPORARY_REDIRECT:
            own_row.delete()
            return
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        reply = json.dumps({"url": response.url, "cookies": cookies})
        own_row.update(reply=self.cipher.encrypt(reply.encode()).decode())

    def replay_reply(self, original: SentForm) -> HttpResponse:
        """Build the redirect that the original POST got, with its cookies."""
        reply = json.loads(self.cipher.decrypt(original.reply))
        response = HttpResponseRedirect(reply["url"])
        for cookie in reply["cookies"]:
            response.cookies.update(SimpleCookie(cookie))
        return response


class RepeatedPostMiddleware(MiddlewareMixin):
    """Answer a repeat with the first reply. List it before the session, CSRF and message middleware.

    Only there does it see the cookies that those add to a reply.
    """

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *arguments: object) -> HttpResponse | None:
        is_form = request.method == "POST" and not getattr(view, "csrf_exempt", False)
        if not is_form or SAFE_TO_REPEAT_FIELD in request.POST:
            return None
        submission = Submission.from_request(request)
        if submission is None:
            return None
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        # If the original's view ends without a redirect, its row is deleted, and this POST takes its place.
        while original := submission.record_unless_repeat():
            if original.reply:
                return submission.replay_reply(original)
            if time.monotonic() > deadline:
                return render_try_later(request, _("Privet is still working on what you sent."))
            time.sleep(POLL_SECONDS)
        request.META[SUBMISSION_META_KEY] = submission
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if submission := request.META.get(SUBMISSION_META_KEY):
            try:
                submission.store_reply(response)
            except DatabaseError:
                # The view has acted, so its reply must reach the person even if it cannot be kept.
                logger.exception("The reply to a form could not be kept.")
        return response


def delete_old_forms() -> None:
    """Delete the forms that are too old for anything to count as their repeat."""
    SentForm.objects.filter(ends__lt=timezone.now()).delete()
