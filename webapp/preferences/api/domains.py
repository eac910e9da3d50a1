"""Read the domains and their profiles. This needs no token."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.domain.domains import Domain
from recommender.preferences.profile_cards import Card
from webapp.api.problems import Problem
from webapp.preferences import catalog
from webapp.preferences.api.replies import DomainEntry, DomainList, ProfileEntry, ProfileList


class DomainListView(APIView):
    @extend_schema(operation_id="domains_list", responses=DomainList)
    def get(self, request: Request) -> Response:
        """The listed domains."""
        entries = [_describe_domain(stored_domain.domain) for stored_domain in catalog.find_listed_domains()]
        return Response(DomainList(domains=entries).plain())


class DomainView(APIView):
    @extend_schema(responses={200: Domain, 404: Problem})
    def get(self, request: Request, key: str) -> Response:
        """A domain's factors, levels, labels and layouts."""
        stored_domain = catalog.get_open_domain_or_404(key)
        return Response(stored_domain.domain.plain())


class ProfileListView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("set", description="One of `other_sets`, in place of the offered one.")],
        responses={200: ProfileList, 400: Problem, 404: Problem},
    )
    def get(self, request: Request, key: str) -> Response:
        """The profiles on offer, most private first, as their layout applies them."""
        stored_domain = catalog.get_open_domain_or_404(key)
        published = catalog.find_set(stored_domain, request.query_params.get("set", ""))
        profile_set = published.profile_set
        cards = catalog.build_cards(stored_domain, published)
        available = catalog.find_available_sets(stored_domain)
        reply = ProfileList(
            profile_set=published.key,
            other_sets=[other.key for other in available if other != published],
            origin=profile_set.origin,
            simulated=profile_set.simulated,
            accuracy=profile_set.accuracy,
            layout=profile_set.layout,
            profiles=[_describe_profile(stored_domain.domain, card) for card in cards],
            default=profile_set.default.key if profile_set.default else None,
            direct=list(profile_set.direct),
            indirect=list(profile_set.indirect),
        )
        return Response(reply.plain())


def _describe_domain(domain: Domain) -> DomainEntry:
    levels_by_factor = domain.rule(domain.full_box, domain.keys)
    return DomainEntry(key=domain.key, name=domain.name, summary=domain.summary, factors=levels_by_factor)


def _describe_profile(domain: Domain, card: Card) -> ProfileEntry:
    return ProfileEntry(
        key=card.profile.key,
        name=card.profile.name,
        description=card.summary.text,
        group=card.profile.group,
        rules=[domain.rule(box) for box in card.allowed.boxes],
        allowed_share=card.share,
        never_allowed=dict(card.blocks),
        lost_features=card.lost_features,
    )
