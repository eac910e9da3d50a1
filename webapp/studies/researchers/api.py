"""The API with which a researcher's program lists their studies and downloads their files."""

from typing import Any, cast

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.base.documents import Document
from surveys.exports.files import FILES
from surveys.models import Member
from webapp.accounts.models import User
from webapp.api.authentication import BearerScheme, BearerToken
from webapp.api.problems import Problem
from webapp.common.tokens import hash_token
from webapp.studies import export_jobs
from webapp.studies.researchers.downloads import resolve_file, send_file

PEOPLE = OpenApiParameter(
    "people",
    enum=["real", "pilot"],
    description="With pilot, the file is named pilot-… and has the column pilot. "
    "That name can also be asked for directly.",
)
RETRY_AFTER_SECONDS = 60


class ResearcherToken(BearerToken):
    """A researcher's token, from their account page."""

    def find(self, token: str) -> User | None:
        return User.objects.filter(tokens__token_hash=hash_token(token), is_active=True).first()


class ResearcherScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = ResearcherToken
    name = "researcher_token"


class StudyEntry(Document):
    key: str
    title: str
    state: str
    role: str


class StudyList(Document):
    studies: list[StudyEntry]
    files: list[str]


class StudiesView(APIView):
    authentication_classes = [ResearcherToken]

    @extend_schema(responses={200: StudyList, 401: Problem})
    def get(self, request: Request) -> Response:
        """The researcher's studies, and the names of the files that each exports."""
        entries = []
        for member in Member.objects.filter(user=cast(User, request.auth)).select_related("study"):
            study = member.study
            entries.append(StudyEntry(key=study.key, title=str(study), state=study.state, role=member.role))
        return Response(StudyList(studies=entries, files=list(FILES)).plain())


class StudyExportView(APIView):
    authentication_classes = [ResearcherToken]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The file's name decides its type, whatever the Accept header says."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        parameters=[PEOPLE],
        responses={
            (200, "*/*"): OpenApiTypes.BINARY,
            400: Problem,
            401: Problem,
            403: Problem,
            404: Problem,
            500: Problem,
            503: Problem,
        },
    )
    def get(self, request: Request, key: str, name: str) -> StreamingHttpResponse | Response:
        """One file. The download is logged.

        A worker writes SPSS and XLSX files while the request waits. The reply is a 503 if no worker is running, if too
        many files are being written, or if the file is not written within 10 minutes.
        """
        member = get_object_or_404(Member, user=request.auth, study__key=key)
        name, export = resolve_file(member, name, request.query_params.get("people"))
        if name not in export_jobs.WRITTEN_BY_A_WORKER:
            return send_file(member, export, name, FILES[name](export))
        try:
            content = export_jobs.wait_for_file(member, name, export.mode)
        except export_jobs.NotWrittenInTime as error:
            headers = {"Retry-After": str(RETRY_AFTER_SECONDS)}
            return Response({"detail": str(error)}, status.HTTP_503_SERVICE_UNAVAILABLE, headers=headers)
        except export_jobs.WritingFailed as error:
            return Response({"detail": str(error)}, status.HTTP_500_INTERNAL_SERVER_ERROR)
        return send_file(member, export, name, [content])
