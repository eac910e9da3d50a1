"""From a person's choice of a profile, or their replies to a checklist's questions, to the settings they begin with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.base.language import quoted
from recommender.domain.descriptions import describe_scenario
from recommender.domain.domains import GROUP_POSITION, ITEM_POSITION, Domain, Scenario
from recommender.domain.profiles import Profile, ProfileSet
from recommender.domain.question_trees import Question, Reply, Route, follow_questions
from recommender.domain.regions import Region
from recommender.models.advice import Asking
from recommender.preferences.choices import apply_answer
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import MAX_ANSWERS, OwnDecision, Start

# A profile's key, a subprofile's key for each group of a checklist, or None to begin with everything off.
ProfileChoice = str | dict[str, str] | None


@dataclass(frozen=True)
class StartingSettings:
    """A profile to begin from, the key of its layout, and what the person said about single scenarios on the way."""

    start: Start
    layout: str
    answers: Sequence[OwnDecision] = ()
    doubts: Region = field(default_factory=Region)  # It is marked "ask me", unless it ends up allowed.
    asking: Asking = "usual"

    def to_preferences(self, domain: Domain, earlier: Preferences | None = None) -> Preferences:
        """Make the preferences. Any earlier exceptions, layout and "never" stay, and the person's answers stand."""
        if earlier:
            preferences = earlier.with_profile(self.start)
        else:
            preferences = Preferences.begin(domain, self.start, self.layout)
        for answer in self.answers:
            preferences = apply_answer(preferences, answer.scenario, answer.decision)
        asks = preferences.write_rules(self.doubts - preferences.allowed)
        latest_answers = list(self.answers)[-MAX_ANSWERS:]
        return preferences.with_saved(asks=asks, answers=latest_answers, asking=self.asking)


def build_start(domain: Domain, profile_set: ProfileSet, choice: ProfileChoice) -> Start:
    """Copy the rules of what a person chose from a profile set, or raise InputError if it has no such thing."""
    if choice is None:
        return Start(profile_set=profile_set.key, name=_("Everything off"))
    start = Start(
        profile=choice, profile_set=profile_set.key, unsure=profile_set.weak_spots, simulated=profile_set.simulated
    )
    # Besides its subprofiles, a checklist can have a default that covers every group.
    whole_profile_keys = [profile.key for profile in profile_set.offered()]
    if isinstance(choice, str) and (choice in whole_profile_keys or not profile_set.groups):
        profile = profile_set.profile(choice)
        return start.with_changes(name=profile.name, rules=profile.rules)

    group_factor = domain.keys[GROUP_POSITION]
    reasons = []
    rules = []
    for subprofile in _find_subprofiles(profile_set, choice):
        reasons.append(_describe_subprofile(domain, subprofile))
        for rule in subprofile.rules:
            rules.append(rule | {group_factor: [subprofile.group]})
    return start.with_changes(name=_("A choice for each group"), reasons=reasons, rules=rules)


def _find_subprofiles(profile_set: ProfileSet, choice: str | dict[str, str]) -> list[Profile]:
    groups = profile_set.groups
    if not groups:
        raise InputError(_("The profile must be one key, not one for each group."))
    if isinstance(choice, str) or set(choice) != set(groups):
        message = _("The profile must name one subprofile for each of these groups: %(groups)s.")
        raise InputError(message % {"groups": ", ".join(groups)})
    return [profile_set.profile(choice[group], group) for group in groups]


def start_from_replies(
    domain: Domain, profile_set: ProfileSet, questions: Sequence[Question], replies: Mapping[str, Reply]
) -> StartingSettings:
    """Choose a subprofile for each group of a checklist. A question without a reply counts as skipped."""
    question_keys = []
    for root in questions:
        question_keys += [question.key for question in root.walk()]
    if not question_keys:
        raise InputError(_("This profile set has no such questions."))
    for key in replies:
        if key not in question_keys:
            message = _("There is no question %(key)s. The questions are: %(known)s.")
            raise InputError(message % {"key": quoted(key), "known": ", ".join(question_keys)})

    route = follow_questions(questions, {key: replies.get(key) for key in question_keys})
    reasons = [_explain_group(domain, profile_set, route, group) for group in route.choice]
    # A direct question asks for a permission, so its reply stands even where the subprofile says otherwise.
    answers = []
    for question, reply in route.answered:
        if question.item and reply is not None:
            answers.append(OwnDecision.read({"scenario": _build_scenario(domain, question), "decision": reply}))
    start = build_start(domain, profile_set, route.choice).with_changes(reasons=reasons)
    return StartingSettings(start, profile_set.layout, answers)


def word_question(domain: Domain, question: Question) -> str:
    """Word a question for visitors. A direct question that has no text of its own is made from its item."""
    if question.text:
        return question.text
    has_no_options = len(domain.keys) == 2
    if domain.sentence and has_no_options:
        sentence = describe_scenario(domain, _build_scenario(domain, question))
        return _("%(sentence)s Do you allow this?") % {"sentence": sentence}
    item = domain.factors[ITEM_POSITION].level(question.item)
    return _("Do you allow “%(item)s”?") % {"item": item.label}


def _build_scenario(domain: Domain, question: Question) -> Scenario:
    """Build the scenario that a direct question asks about."""
    return {domain.keys[GROUP_POSITION]: question.group, domain.keys[ITEM_POSITION]: question.item}


def _explain_group(domain: Domain, profile_set: ProfileSet, route: Route, group: str) -> str:
    """Say which subprofile a group got, and which questions and replies led to it."""
    subprofile = profile_set.profile(route.choice[group], group)
    sentences = [_describe_subprofile(domain, subprofile)]
    for question, reply in route.answered:
        if question.group == group:
            sentences.append(f"{word_question(domain, question)} {_describe_reply(question, reply)}.")
    return " ".join(sentences)


def _describe_subprofile(domain: Domain, subprofile: Profile) -> str:
    group = domain.factors[GROUP_POSITION].level(subprofile.group)
    return f"{group.label}: “{subprofile.name}”."


def _describe_reply(question: Question, reply: Reply) -> str:
    if reply is None:
        return _("Skipped")
    if question.scale:
        return f"{float(reply):g} / {question.scale.high:g}"
    return question.branch(reply).words
