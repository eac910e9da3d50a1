"""Apply `tables/kind_rules.yaml` to all that is known about one entity."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

from recommender.base.documents import Document
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.home.entity_facts import NO_FACTS, EntityFacts
from smarthome.home.name_words import UNKNOWN_WORD, Meanings, find_meanings, load_words, read_name
from smarthome.tables import read_table

Basis = Literal["stated", "registry", "class", "use", "domain", "name"]

FALLBACK_KINDS = ("sensor", "other")  # What an entity gets when nothing is known about it.
PLACES = frozenset({"place", "indoors", "outside", "front", "entrance", "kitchen", "bedroom", "bathroom", "pool"})
# An area tells where a camera looks or what a range is. It does not tell where a door leads, or what a switch works.
DOMAINS_PLACED_BY_AREA = ("camera", "image")


class Rule(Document):
    """Gives its kind to an entity with certain meanings. The table explains the fields."""

    kind: str
    domains: str
    has: str = ""
    lacks: str = ""
    only: str | None = None
    is_doubtful: bool = False

    @cached_property
    def needed(self) -> list[Meanings]:
        return [frozenset(choices.split("|")) for choices in self.has.split()]

    @cached_property
    def forbidden(self) -> Meanings:
        return frozenset(self.lacks.split())

    @cached_property
    def allowed(self) -> Meanings:
        return frozenset({"filler", *(self.only or "").split()}).union(*self.needed)

    def matches(self, meanings: Meanings, words: tuple[Meanings, ...]) -> bool:
        for choices in self.needed:
            if choices.isdisjoint(meanings):
                return False
        if not self.forbidden.isdisjoint(meanings):
            return False
        return self.only is None or not any(self.allowed.isdisjoint(word) for word in words)


class RuleTable(Document):
    MAY_BE_LARGE = True  # This picks the faster parser.

    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Evidence:
    """What is known about an entity besides its id."""

    facts: EntityFacts = NO_FACTS
    hints: Meanings = frozenset()  # From the rest of the home, such as `use:pulsed` or `beside:smoke`.
    given_names: frozenset[str] = frozenset()  # Of the home's people.


class Guess(NamedTuple):
    kind: str
    is_doubtful: bool
    basis: Basis


@cache
def load_rules() -> RuleTable:
    return RuleTable.from_yaml(read_table("kind_rules"))


def guess_kind(entity: str, evidence: Evidence) -> Guess:
    """Pick an entity's kind. The name that its owner gave it outranks its id, which may be left from an earlier use."""
    facts = evidence.facts
    domain = domain_of(entity)
    id_words = read_name(get_object_id(entity), evidence.given_names)
    name_words = read_name(facts.name, evidence.given_names) + _read_translation_key(facts)
    context = evidence.hints | _list_known_meanings(domain, facts) | _find_class_of_stand_in(entity)

    by_id = _find_rule(domain, id_words, context)
    rule = by_id
    if not set(name_words) <= set(id_words):
        rule = _find_rule(domain, name_words, context)
        meanings_of_name = frozenset().union(*name_words)
        rests_on_name = any(choices & meanings_of_name for choices in rule.needed)
        if rule.is_doubtful or not rests_on_name:
            together = _find_rule(domain, id_words + name_words, context)
            rule = by_id if together.kind in FALLBACK_KINDS and not together.has else together

    basis = _find_basis(rule, context)
    if basis in ("domain", "name") and facts.is_registered and rule is not _find_rule(domain, id_words, evidence.hints):
        basis = "registry"
    return Guess(rule.kind, rule.is_doubtful, basis)


def get_object_id(entity: str) -> str:
    """Return the part of an id after the dot, unless that is a stand-in, whose letters mean nothing."""
    name = entity.partition(".")[2]
    return "" if name.startswith(UNNAMED) else name


def _find_class_of_stand_in(entity: str) -> Meanings:
    """Read the device class that a stand-in's id ends in, as `binary_sensor.unnamed_cd12_smoke` does."""
    _before, mark, rest = entity.partition(f".{UNNAMED}")
    device_class = rest.partition("_")[2]
    return frozenset({f"class:{device_class}"} if mark and device_class else ())


def _read_translation_key(facts: EntityFacts) -> tuple[Meanings, ...]:
    return tuple(word for word in read_name(facts.translation_key) if "unknown" not in word)


def _list_known_meanings(domain: str, facts: EntityFacts) -> Meanings:
    """List what the registries say, as meanings that rules can ask for."""
    if facts is NO_FACTS:
        return frozenset()
    wholes = {*facts.part_of, *load_words().platform_meanings.get(facts.platform, ())}
    if facts.is_setting:
        wholes.add("setting")
    if facts.person:
        wholes.add("person")
    meanings = {f"of:{whole}" for whole in wholes}
    if facts.device_class:
        meanings.add(f"class:{facts.device_class}")
    if domain in DOMAINS_PLACED_BY_AREA or "camera" in wholes:
        meanings.update(find_meanings(facts.area) & PLACES)
    elif domain == "switch":
        meanings.update(find_meanings(facts.area) & {"kitchen", "pool"})
    return frozenset(meanings)


@cache
def _list_rules(domain: str) -> list[Rule]:
    return [rule for rule in load_rules().rules if not rule.domains or domain in rule.domains.split()]


@cache
def _list_domains() -> frozenset[str]:
    return frozenset(" ".join(rule.domains for rule in load_rules().rules).split())


@lru_cache(maxsize=16_384)
def _find_rule(domain: str, words: tuple[Meanings, ...], context: Meanings) -> Rule:
    meanings = context.union(*words)
    if words.count(UNKNOWN_WORD) > 1:
        meanings |= {"unknowns"}
    if words:
        meanings |= {f"last:{meaning}" for meaning in words[-1]}
    rules = _list_rules(domain if domain in _list_domains() else "")
    # The last rule matches every entity.
    return next(rule for rule in rules if rule.matches(meanings, words))


def _find_basis(rule: Rule, context: Meanings) -> Basis:
    used = context.intersection(frozenset().union(*rule.needed))
    prefixes = {meaning.partition(":")[0] for meaning in used}
    if "of" in prefixes:
        return "registry"
    if "class" in prefixes:
        return "class"
    if prefixes & {"use", "option"}:
        return "use"
    if not rule.has and not rule.lacks and not rule.is_doubtful and rule.kind not in FALLBACK_KINDS:
        return "domain"
    return "name"
