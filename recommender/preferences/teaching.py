"""Let a person's later answers teach their settings.

The answered scenarios come out as the person says. Then Privet guesses again from all their answers, and applies that
guess only to what it had guessed before. What the person decided themselves is never touched.

    an allow              turns "ask me" into allowed, and does nothing else
    a refusal             turns allowed into "ask me" or blocked, and "ask me" into blocked
    asking less often     turns "ask me" into allowed or blocked
    asking more often     turns allowed or blocked into "ask me"

`saved.start.rules` follow the guess, so whatever differs from them is still known to be the person's own.
"""

from collections.abc import Sequence
from typing import get_args

from recommender.base.errors import InputError
from recommender.base.language import gettext as _
from recommender.domain.regions import Box, Region, count_scenarios, is_subset
from recommender.models.advice import Asking
from recommender.preferences import blocks, choices
from recommender.preferences.interview.guesses import Guess
from recommender.preferences.interview.interviews import Interview, check_question_count
from recommender.preferences.interview.questions import Said
from recommender.preferences.preferences import Preferences
from recommender.preferences.saved import MAX_ANSWERS, Decision, OwnDecision

LEAST_ASKING_FIRST: tuple[Asking, ...] = get_args(Asking)


def check_answers(preferences: Preferences, said: Sequence[Said]) -> list[OwnDecision]:
    """Return a user's answers with complete scenarios and without the skips, or raise InputError."""
    answers = []
    for reply in said:
        scenario = preferences.check_covered(reply.scenario)
        if reply.decision != "skip":
            answers.append(OwnDecision(scenario=scenario, decision=reply.decision))
    check_question_count(preferences.domain, said)
    return answers


def settle(preferences: Preferences, answers: Sequence[OwnDecision]) -> Preferences:
    """Make just the answered scenarios come out as the person says, and learn nothing from them.

    A refusal covers going further. No allow gets past a refusal, whether that is an earlier one or among the answers.
    """
    domain = preferences.domain
    changed = blocks.upgrade(preferences)
    for box in _list_widest_refusals(preferences, answers):
        changed = choices.choose(changed, domain.rule(box), "block")

    allowed_cells = [domain.cell(answer.scenario) for answer in answers if answer.decision == "allow"]
    opened = Region.union_of(allowed_cells) - changed.refused - changed.allowed
    if not opened:
        return changed
    for cell in opened.boxes:
        # Only an "ask me" that was set by hand can still be around it.
        changed = blocks.lift_blocks_around(changed, cell)
    asks = changed.read_rules(changed.saved.asks) - opened
    return changed.with_exactly(changed.chosen | opened).with_saved(asks=changed.write_rules(asks))


def teach(preferences: Preferences, answers: Sequence[OwnDecision], interview: Interview | None) -> Preferences:
    """Settle the answered scenarios, remember the answers and, if there is an interview, guess again from them."""
    changed = _remember(settle(preferences, answers), answers)
    # An allow that a refusal has outranked teaches nothing.
    decisions = {answer.decision for answer in answers if answer in changed.saved.answers}
    if interview is None or not decisions:
        return changed
    try:
        return _learn(changed, decisions, interview)
    except InputError:
        # The guess would take too many rules. That must not keep anyone from refusing something.
        return changed


def change_asking(preferences: Preferences, asking: Asking, interview: Interview) -> Preferences:
    """Ask more or less often. Asking more never allows anything, and asking less never takes anything away."""
    if asking == preferences.saved.asking:
        return preferences
    asks_more = LEAST_ASKING_FIRST.index(asking) > LEAST_ASKING_FIRST.index(preferences.saved.asking)
    changed = blocks.upgrade(preferences).with_saved(asking=asking)
    guess = _guess_again(changed, interview)
    old = _find_guessed(changed)
    if asks_more:
        allowed = old.allowed & guess.allowed
        doubts = old.asking | (old.allowed - allowed) | (guess.asking - _find_own(changed))
    else:
        allowed = old.allowed | (old.asking & guess.allowed)
        doubts = old.asking & guess.asking
    return _replace_guessed(changed, old, Guess(allowed, doubts))


def _learn(preferences: Preferences, decisions: set[Decision], interview: Interview) -> Preferences:
    """Apply a new guess, but only in the direction of the decisions that led to it."""
    guess = _guess_again(preferences, interview)
    old = _find_guessed(preferences)
    allowed = old.allowed
    doubts = old.asking
    if "deny" in decisions:
        allowed &= guess.allowed
        doubts = (doubts & guess.allowed) | ((old.allowed | doubts) & guess.asking)
    if "allow" in decisions:
        allowed |= doubts & guess.allowed
        doubts -= guess.allowed
    return _replace_guessed(preferences, old, Guess(allowed, doubts))


def _list_widest_refusals(preferences: Preferences, answers: Sequence[OwnDecision]) -> list[Box]:
    """List the refused scenarios, each with what goes further, unless another of them covers it."""
    domain = preferences.domain
    refused = [answer.scenario for answer in answers if answer.decision == "deny"]
    boxes = [domain.extend_further(domain.cell(scenario)) for scenario in refused]
    widest: list[Box] = []
    for box in sorted(boxes, key=count_scenarios, reverse=True):
        if not any(is_subset(box, other) for other in widest):
            widest.append(box)
    return widest


def _remember(preferences: Preferences, answers: Sequence[OwnDecision]) -> Preferences:
    """Add answers to the saved ones. The latest about a scenario counts, and past the limit the oldest are dropped."""
    latest: dict[tuple[str, ...], OwnDecision] = {}
    for answer in _keep_standing(preferences, [*preferences.saved.answers, *answers]):
        levels = _list_levels(preferences, answer)
        latest.pop(levels, None)
        latest[levels] = answer
    return preferences.with_saved(answers=list(latest.values())[-MAX_ANSWERS:])


def _keep_standing(preferences: Preferences, answers: Sequence[OwnDecision]) -> list[OwnDecision]:
    """Drop the answers that the person has since gone back on, by a switch, an exception or "never"."""
    standing = []
    for answer in answers:
        levels = _list_levels(preferences, answer)
        is_allowed = levels in preferences.allowed
        if levels in preferences.domain.existing and is_allowed == (answer.decision == "allow"):
            standing.append(answer)
    return standing


def _list_levels(preferences: Preferences, answer: OwnDecision) -> tuple[str, ...]:
    return tuple(answer.scenario[key] for key in preferences.domain.keys)


def _guess_again(preferences: Preferences, interview: Interview) -> Guess:
    answers = _keep_standing(preferences, preferences.saved.answers)
    said = [Said(scenario=answer.scenario, decision=answer.decision) for answer in answers]
    return interview.guess(said, preferences.saved.asking)


def _find_own(preferences: Preferences) -> Region:
    """Find what the person decided themselves. Its boxes may overlap, so it is only for subtracting.

    What they allowed speaks for the same thing going less far too, and what they denied for it going further.
    """
    domain = preferences.domain
    saved = preferences.saved
    allowing_exceptions = preferences.find_exceptions("allow").boxes
    opened = [*(preferences.chosen - preferences.at_the_start).boxes, *allowing_exceptions]
    opened += [domain.cell(answer.scenario) for answer in saved.answers if answer.decision == "allow"]
    for block in saved.blocks:
        opened += Region(tuple(map(domain.box, block.lifted))).within(domain.box(block.levels)).boxes
    closed = list((preferences.at_the_start - preferences.chosen).boxes)
    closed += preferences.find_exceptions("deny").boxes
    closed += preferences.find_blocked(saved.blocks).boxes
    closed += preferences.never.boxes

    # A nearer step that is still in doubt stays open to a guess.
    kept_open = preferences.chosen & Region.union_of(map(domain.extend_nearer, opened))
    return Region((*kept_open.boxes, *allowing_exceptions, *map(domain.extend_further, closed)))


def _find_guessed(preferences: Preferences) -> Guess:
    """Find what is allowed, and what is marked "ask me", only because Privet guessed so."""
    own = _find_own(preferences)
    return Guess((preferences.chosen - own).merged(), (preferences.asking - own).merged())


def _replace_guessed(preferences: Preferences, old: Guess, new: Guess) -> Preferences:
    """Put a new guess in place of the old one, which covers nothing that the person decided."""
    opened = new.allowed - old.allowed
    closed = old.allowed - new.allowed
    asks = (preferences.read_rules(preferences.saved.asks) - old.asking - opened - closed) | new.asking
    changed = preferences.with_saved(asks=preferences.write_rules(asks))
    if not opened and not closed:
        return changed
    start_rules = preferences.write_rules((preferences.at_the_start - closed) | opened)
    # If the earlier guess was a published profile, this one no longer is.
    start = preferences.saved.start.with_changes(profile=None, name=_("Made for you"), rules=start_rules)
    return changed.with_saved(start=start).with_exactly((preferences.chosen - closed) | opened)
