"""Search and export, with the owner's token."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.base.documents import Document
from recommender.domain.domains import Rule
from recommender.preferences.layers import SwitchState
from recommender.preferences.linked_data import export_json_ld
from recommender.preferences.saved import Saved
from recommender.preferences.settings_search import SearchResult, search_settings
from webapp.preferences.api.owner_view import TOKEN_REFUSALS, OwnerView

STATE_BY_SHARE: dict[float, SwitchState] = {0: "off", 1: "on"}


# A level that a search has found, or several together, with all of their switches taken as one.
class Match(Document):
    factor: str
    level: str
    label: str
    allowed_share: float
    section: str | None  # Null if no one section has switches for all of the levels.
    levels: Rule
    state: SwitchState


class Matches(Document):
    matches: list[Match]


class SearchView(OwnerView):
    @extend_schema(
        parameters=[OpenApiParameter("q", description="Such as camera, or TV microphone.")],
        responses={200: Matches, **TOKEN_REFUSALS},
    )
    def get(self, request: Request) -> Response:
        """Levels that match some words. `levels` is what a change of kind `cell`, `never` or `switch` takes."""
        results = search_settings(self.stored.preferences, request.query_params.get("q", ""))
        reply = Matches(matches=[_describe_match(found) for found in results])
        return Response(reply.plain())


def _describe_match(found: SearchResult) -> Match:
    return Match(
        factor=found.factor.key,
        level=found.level.key,
        label=found.label,
        allowed_share=found.share,
        section=found.switch.section.key if found.switch else None,
        levels=found.levels,
        state=found.switch.state if found.switch else STATE_BY_SHARE.get(found.share, "mixed"),
    )


class ExportView(OwnerView):
    @extend_schema(responses={200: Saved, **TOKEN_REFUSALS})
    def get(self, request: Request) -> Response:
        """The preferences as a change of kind `import` takes them."""
        return Response(self.stored.preferences.saved.plain())


class LinkedDataRenderer(JSONRenderer):
    media_type = "application/ld+json"
    format = "jsonld"


class LinkedDataView(OwnerView):
    # A client may ask for either type, and gets JSON-LD.
    renderer_classes = [JSONRenderer, LinkedDataRenderer]

    @extend_schema(responses={(200, LinkedDataRenderer.media_type): OpenApiTypes.OBJECT, **TOKEN_REFUSALS})
    def get(self, request: Request) -> Response:
        """The preferences as JSON-LD, in terms of the W3C Data Privacy Vocabulary."""
        document = export_json_ld(self.stored.preferences)
        return Response(document, content_type=LinkedDataRenderer.media_type)
