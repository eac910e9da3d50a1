"""Ask about the guessed kinds on which a finding would rest."""

from collections import defaultdict
from collections.abc import Sequence

from recommender.base.language import gettext as _
from smarthome.automations.field_values import UNNAMED
from smarthome.checks.breaches import Breach
from smarthome.checks.effects import find_supposed_kind
from smarthome.checks.home_report import Answer, Question
from smarthome.checks.sentences import quote_title
from smarthome.home.devices import HomeDevice, KindQuestion, ask_about_kind, load_catalogue
from smarthome.home.policies import rank_severity
from smarthome.work_budget import spend_per_item

MOST_QUESTIONS = 8  # At a time. Each answer makes room for the next.
MOST_MINOR_QUESTIONS = 3  # Those that could only add a suggestion fill the list up to this length.


def ask_about_doubts(doubtful: Sequence[Breach]) -> list[Question]:
    """Ask once about each entity that breaches rest on, the weightiest first."""
    by_entity = defaultdict(list)
    for breach in spend_per_item(doubtful):
        by_entity[breach.doubtful_entity].append(breach)
    weightiest = sorted(by_entity, key=lambda entity: _weigh(by_entity[entity]))
    questions: list[Question] = []
    for entity in weightiest[:MOST_QUESTIONS]:
        question = _build_question(entity, by_entity[entity])
        if question.automations or len(questions) < MOST_MINOR_QUESTIONS:
            questions.append(question)
    return questions


def _weigh(breaches: Sequence[Breach]) -> tuple[bool, int, int]:
    """Put what would be a finding before what would be a suggestion, and then the most serious and frequent."""
    automations = _list_automations(breaches)
    worst = min(rank_severity(breach.severity) for breach in breaches)
    return not automations, worst, -len(automations)


def _list_automations(breaches: Sequence[Breach]) -> list[str]:
    return list(dict.fromkeys(breach.automations[0] for breach in breaches if breach.automations))


def _build_question(entity: str, breaches: Sequence[Breach]) -> Question:
    inventory = breaches[0].world.inventory
    device = inventory.devices[entity]
    if UNNAMED in entity:
        device = device.with_changes(kind=find_supposed_kind(inventory, entity))
    if device.kind == "other":
        device = device.with_changes(kind="garage")  # It is a relay that may open one.
    asking = ask_about_kind(entity, device, inventory.home.facts)
    automations = _list_automations(breaches)
    reason = _explain_question(automations, is_yes_or_no=not inventory.kind(entity).ask)
    if device.may_be_stale and automations:
        asking = _ask_about_stale_helper(inventory.name(entity), device)
        reason = _("Your automations do not keep it up to date, and %(automation)s relies on it.")
        reason %= {"automation": quote_title(automations[0])}
    answers = [Answer(label=_(kind.label), value=kind.key) for kind in asking.answers]
    return Question(text=asking.text, reason=reason, entity=entity, answers=answers, automations=automations)


def _ask_about_stale_helper(name: str, device: HomeDevice) -> KindQuestion:
    text = _("Does %(name)s always show rightly whether somebody is home?") % {"name": name}
    kinds = load_catalogue().kinds_by_key
    return KindQuestion(text, [kinds[device.kind], kinds["other"]])


def _explain_question(automations: Sequence[str], is_yes_or_no: bool) -> str:
    if not automations:
        if is_yes_or_no:
            return _("If so, Privet has an automation to suggest for it.")
        return _("If it leads outside, you may want a message when it opens while nobody is home.")
    if len(automations) > 1:
        sure = _("If so, %(count)d automations need a look.")
        open_ended = _("%(count)d automations may need a look.")
    else:
        sure = _("If so, %(automation)s needs a look.")
        open_ended = _("%(automation)s may need a look.")
    text = sure if is_yes_or_no else open_ended
    return text % {"count": len(automations), "automation": quote_title(automations[0])}
