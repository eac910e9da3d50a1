"""Rehearse a study by sending bots through its real pages, one after another."""

import random
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from urllib.parse import urlencode

import numpy as np
from django.db.models import F, QuerySet
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from recommender import builtin
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.domain.profiles import Profile
from surveys.definitions.studies import Definition
from surveys.models import Participation, Status, Study
from surveys.participation.bots import MAX_PAGES, Bot, Fetch, Fields, OddsRatios
from surveys.participation.scenario_design import Designer
from surveys.participation.steps import build_steps

FIRST_PANEL_ID = 1000
EFFECT = re.compile(r"([^=]+)=(.+):(\d{1,3}(?:\.\d+)?)")


def read_effects(definition: Definition, texts: Sequence[str]) -> OddsRatios:
    """Read effects to plant, each written as FACTOR=LEVEL:ODDS_RATIO."""
    effects = {}
    for text in texts:
        parts = EFFECT.fullmatch(text.strip())
        if not parts or float(parts[3]) == 0:
            raise InputError(
                f"{quoted(text)} is no effect. Write FACTOR=LEVEL:ODDS_RATIO, as in recipient=police:0.25."
            )
        if not definition.domain or not definition.blocks:
            raise InputError("Effects are planted in the factors of scenarios, and this study has none.")
        level = definition.domain.factor(parts[1]).level(parts[2])
        effects[parts[1], level.key] = float(parts[3])
    return effects


def rehearse(
    study: Study,
    people: int,
    drop_out: float,
    seed: int = 0,
    planted: Sequence[Profile] = (),
    effects: OddsRatios | None = None,
) -> Iterator[Bot]:
    """Send a number of bots through an open study, and yield each when it is done.

    Each leaves early with the probability `drop_out`. It decides by one of the `planted` profiles, which by default are
    those that ship with the study's domain, or else by the planted `effects`. No real time passes:
    a page's least time is over at once, and a bot that
    leaves has timed out before the next arrives.
    """
    assert study.current
    definition = study.current.definition
    chance = random.Random(seed)
    planted = planted or _find_built_in_profiles(definition)
    fewest_steps = max(_count_fewest_steps(definition), 1) if drop_out else 1
    under_way: QuerySet[Participation] = study.participations.filter(status=Status.STARTED)

    for number in range(people):
        profiles = _draw_profiles(planted, chance)
        bot = Bot(
            definition,
            _open_browser(),
            chance,
            profiles,
            wait=lambda url: _skip_waiting_time(under_way),
            effects=effects or {},
        )
        drops_out = chance.random() < drop_out
        leave_after = chance.randrange(fewest_steps) if drops_out else MAX_PAGES
        bot.take_part(_build_link(study, definition, FIRST_PANEL_ID + number), leave_after)
        under_way.update(held_until=timezone.now())
        yield bot


def _find_built_in_profiles(definition: Definition) -> Sequence[Profile]:
    """Find the first profile set of the built-in domain that the study asks about, unless its factors were changed."""
    domain = definition.domain
    if domain is None or domain.key not in builtin.DOMAIN_KEYS:
        return ()
    bundle = builtin.load_bundle(domain.key)
    if bundle.domain.keys != domain.keys:
        return ()
    return bundle.profile_sets[0].profiles


def _count_fewest_steps(definition: Definition) -> int:
    """Count the steps of the shortest condition, so that a bot that drops out does so before the end of any."""
    designer = Designer(definition)
    counts = []
    for cell in definition.cells:
        draws = designer.choose_draws(cell, designer.empty_tally(), np.random.default_rng(0))
        # Without any answer, no branch is taken.
        steps = build_steps(definition, cell, draws, answers=dict.fromkeys(definition.single_questions))
        counts.append(sum(not step.is_skipped for step in steps))
    return min(counts)


def _draw_profiles(planted: Sequence[Profile], chance: random.Random) -> list[Profile]:
    """Draw one profile from each group of them."""
    profiles_by_group: dict[str, list[Profile]] = {}
    for profile in planted:
        profiles_by_group.setdefault(profile.group, []).append(profile)
    return [chance.choice(profiles) for profiles in profiles_by_group.values()]


def _build_link(study: Study, definition: Definition, panel_id: int) -> str:
    """Build the link with which a panel would send a person. A panel's first parameter, if it has any, is the id."""
    parameters = definition.panel.parameters
    query = {parameters[0]: panel_id} if parameters else {}
    path = reverse("studies:arrive", args=[study.key])
    return f"{path}?{urlencode(query)}"


def _skip_waiting_time(under_way: QuerySet[Participation]) -> None:
    """Backdate when the latest participant's page was shown, so that its least time is over."""
    latest = under_way.latest("pk")
    least_time = timedelta(seconds=latest.step.page.min_seconds)
    under_way.filter(pk=latest.pk).update(shown=F("shown") - least_time)


def _open_browser() -> Fetch:
    """Make a browser with its own cookies, which calls the views in this process."""
    client = Client(enforce_csrf_checks=True, SERVER_NAME="localhost")

    def fetch(url: str, fields: Fields | None) -> tuple[str, str]:
        reply = client.get(url, follow=True) if fields is None else client.post(url, fields, follow=True)
        final_url = reply.wsgi_request.get_full_path()
        return final_url, reply.content.decode()

    return fetch
