"""Write out what a study's definition may leave unsaid about its domain, before the definition is validated."""

from typing import Any

from recommender import builtin
from recommender.base.errors import PlacedError
from recommender.base.language import quoted

Values = dict[str, Any]

OWN_DOMAIN_KEY = "study"


def expand_domain(given: Values) -> Values:
    """Replace a built-in domain's key by a copy of it, and supply a plain layout unless a settings page has one."""
    has_settings = _has_settings_page(given.get("pages"))
    if isinstance(given.get("domain"), str):
        given = _copy_built_in_domain(given, has_settings)
    domain = given.get("domain")
    if not isinstance(domain, dict):
        return given
    if not domain.get("factors") and not domain.get("sentence"):
        # The editor leaves an empty domain in a study that has none.
        return given | {"domain": None}

    domain = {"key": OWN_DOMAIN_KEY, "name": given.get("title", ""), "factors": []} | domain
    has_own_layouts = has_settings and "layouts" in domain
    if isinstance(domain["factors"], list) and not has_own_layouts:
        domain["layouts"] = [_build_plain_layout(domain["factors"])]
        domain["features"] = domain.get("features", []) if has_settings else []
    return given | {"domain": domain}


def _has_settings_page(pages: object) -> bool:
    if not isinstance(pages, list | tuple):
        return False
    for page in pages:
        kind = page.get("kind") if isinstance(page, dict) else getattr(page, "kind", "")
        if kind == "settings":
            return True
    return False


def _copy_built_in_domain(given: Values, has_settings: bool) -> Values:
    key = given["domain"]
    if key not in builtin.DOMAIN_KEYS:
        raise PlacedError(f"{quoted(key)} is not one of {', '.join(builtin.DOMAIN_KEYS)}.", "domain")
    bundle = builtin.load_bundle(key)
    profile_sets = bundle.profile_sets if has_settings else ()
    return {"profile_sets": profile_sets} | given | {"domain": bundle.domain.plain()}


def _build_plain_layout(factors: list[object]) -> Values:
    keys = [factor.get("key") for factor in factors if isinstance(factor, dict)]
    section = {"key": "all", "label": "What is allowed", "factors": keys}
    return {"key": "layers", "label": "Layers", "sections": [section]}
