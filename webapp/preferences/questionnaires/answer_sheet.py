"""A person's answers so far, as a form and a short-lived cookie carry them."""

from datetime import timedelta
from typing import Self

from django.core import signing
from django.http import HttpRequest, HttpResponse

from recommender.base.documents import Document
from recommender.models.advice import Asking

# Each questionnaire has its own cookie of this name, which the browser sends only to that questionnaire's address.
COOKIE_NAME = "answers"
LIFETIME = timedelta(hours=1)


class AnswerSheet(Document):
    set_key: str  # The profile set that asked the questions.
    fingerprint: str  # Of whatever the answers' codes refer to. With another one, they would mean something else.
    answers: list[str] = []  # A short code for each question, since a cookie holds only 4 kB.
    asking: Asking = "usual"

    def sign(self, request: HttpRequest) -> str:
        """Write the sheet as text that is valid only at the request's address."""
        return signing.dumps(self.plain(), salt=request.path, compress=True)

    @classmethod
    def from_form(cls, request: HttpRequest) -> Self | None:
        """Read the posted sheet. It does not expire, so a page that was left open still works."""
        return cls._unsign(request, request.POST.get("sheet", ""), max_age=None)

    @classmethod
    def from_cookie(cls, request: HttpRequest) -> Self | None:
        return cls._unsign(request, request.COOKIES.get(COOKIE_NAME, ""), max_age=LIFETIME)

    @classmethod
    def _unsign(cls, request: HttpRequest, signed: str, max_age: timedelta | None) -> Self | None:
        try:
            return cls.read(signing.loads(signed, salt=request.path, max_age=max_age))
        except signing.BadSignature:
            return None

    def remember(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.set_cookie(
            COOKIE_NAME,
            self.sign(request),
            max_age=LIFETIME,
            path=request.path,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure(),
        )
        return response


def forget_answers(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.delete_cookie(COOKIE_NAME, path=request.path, samesite="Lax")
    return response
