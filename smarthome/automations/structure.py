"""What is kept of an automation: no message, address, code or other secret."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from recommender.base.documents import Document
from smarthome.configuration.written_values import Place

CONNECTED_FILE = "Home Assistant"  # A connected home's automations are listed as if from a file of this name.

# Why a part could not be followed.
Obstacle = Literal["template", "placeholder", "blueprint", "script", "ids", "command", "switching", "form", "size"]
Source = Literal["entity", "time", "voice", "button", "person", "account", "internet", "device"]
# Who can make a trigger fire, where that is more than its source says.
Access = Literal[
    "",
    "open_webhook",  # Whoever on the internet has its address.
    "local_webhook",  # Whoever on the home's network has it.
    "any_tag",
    "named_tag",
    "any_chat",  # Whoever is in any chat with the bot.
    "named_chat",  # Whoever is in one chat, which may be a group.
    "any_mail",  # Whoever can write to the mailbox.
    "named_mail",  # Whoever puts one sender's address on a mail.
    "identified",  # Only somebody with the right code, or one known user.
    "zone",  # A phone's position crosses a zone's edge.
]
# What is written around a step.
Enclosure = Literal[
    "",
    "parallel",
    "loop",
    "retry",  # A loop that goes on until its own steps have worked.
    "scene",  # The states that `scene.apply` is given.
]
EventData = tuple[tuple[str, str], ...]  # The name of each field, and a checksum of its value.


class _OftenCompared(Document):
    """A document that is compared by its fields alone, in a third of the time that pydantic takes."""

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))


class StateTest(_OftenCompared):
    """A test of an entity's state. With no field set, every state passes."""

    __test__ = False  # Despite its name, pytest is not to collect it.

    states: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    above: float | None = None
    below: float | None = None

    def passes(self, state: str) -> bool:
        if self.above is None and self.below is None:
            return state not in self.never and (not self.states or state in self.states)
        value = parse_number(state)
        return (
            value is not None
            and (self.above is None or value > self.above)
            and (self.below is None or value < self.below)
        )


class Hours(_OftenCompared):
    """Minutes of the day, from `start` up to `end`, which may be on the next day. Monday is day 0."""

    start: int = 0
    end: int = 24 * 60
    days: tuple[int, ...] = tuple(range(7))


class AutomationCondition(_OftenCompared):
    """A tree of conditions, whose branches are `all`, `any` and `none` of their `parts`.

    `either` can go both ways, as a helper's value can. `unknown` may hold a safeguard that cannot be read.
    `trigger` holds if the trigger that fired has one of the ids in `test`, if any, and is about `entity`, if named.
    `identity` can go both ways, and holds only for the right code or a known user, so it is the owner who asks.
    `came_from` holds if the trigger that fired is about `entity`, and the state that it left passes `test`.
    `wait_completed` holds if the latest wait ended before its timeout.
    """

    kind: Literal[
        "state", "time", "trigger", "all", "any", "none", "either", "unknown", "identity", "came_from",
        "wait_completed",
    ]  # fmt: skip
    entity: str = ""
    test: StateTest = StateTest()
    hours: Hours = Hours()
    parts: tuple["AutomationCondition", ...] = ()


ANY_STATE = StateTest()
ALWAYS = AutomationCondition(kind="all")
NEVER = AutomationCondition(kind="any")
EITHER = AutomationCondition(kind="either")
UNKNOWN = AutomationCondition(kind="unknown")


class Trigger(Document):
    """What sets an automation off. If an entity does, its old state must pass `before` and its new one `after`."""

    source: Source
    id: str = ""
    platform: str = ""  # What a template sees as `trigger.platform`, such as "state" or "lock.unlocked".
    entity: str = ""
    before: StateTest = StateTest()
    after: StateTest = StateTest()
    hours: Hours = Hours()
    minutes: int = 0  # For which the new state must last.
    is_unknown: bool = False
    condition: AutomationCondition = ALWAYS  # What else holds as it fires, such as the rest of its template.
    access: Access = ""
    event: str = ""  # The type of an event that the home's own steps can fire.
    data: EventData = ()  # What that event must have.
    timer: str = ""  # The timer whose end that event tells of.
    is_refusal: bool = False  # It fires for a wrong code or an unknown finger.
    is_detection: bool = False  # It fires for a person or a car that a camera sees, which can be anybody.
    is_any_tap: bool = False  # It fires for a tap on any button of any notification, and nothing asks which it was.
    place: Place = Place()

    @property
    def is_at_one_minute(self) -> bool:
        return self.source == "time" and self.hours.end - self.hours.start == 1


class ActionStep(Document):
    """One step of what an automation does.

    set, toggle  change `entity`
    use          uses `entity`, and leaves its state as it is unless `is_write`
    send         sends a message through the channel `entity`
    save         saves a picture of `entity` into `files`
    fire         fires the event `state`, with `data` if that is known
    first        takes the first `branch` of `then` that holds, or goes `otherwise`
    parallel     runs the steps of `then` side by side
    call         runs `then`, which is what the script, scene or other `entity` does
    check        ends its own sequence if `condition` fails
    wait         waits `minutes`, or until a trigger of `until` fires or `condition` holds
    stop         ends the automation, or the script that it is in
    unknown      does something that cannot be followed
    """

    kind: Literal[
        "set", "toggle", "use", "send", "save", "fire", "first", "branch", "parallel", "call", "check", "wait", "stop",
        "unknown",
    ]  # fmt: skip
    entity: str = ""
    state: str = ""
    service: str = ""  # As it is written, such as `lock.unlock`.
    place: Place = Place()
    enclosure: Enclosure = ""
    condition: AutomationCondition = ALWAYS
    then: tuple["ActionStep", ...] = ()
    otherwise: tuple["ActionStep", ...] = ()
    is_detached: bool = False  # The caller goes on without waiting for the call to end.

    is_write: bool = False  # It gives the entity a text or a number, which no policy is about.
    value: str = ""  # If that is not known, it may be any, and `condition` says whether a safeguard may decide it.
    data: EventData | None = None

    minutes: int = 0  # For a wait with `until` or `condition`, this is its timeout. For a timer, how long it runs.
    until: tuple[Trigger, ...] = ()
    may_time_out: bool = False  # The run goes on after the timeout.

    shares: tuple[str, ...] = ()  # The entities whose values or pictures a message holds.
    files: tuple[str, ...] = ()  # Stand-ins for the paths of the pictures that it saves or sends.
    has_picture: bool = False  # The message holds a picture or a video, whether or not its camera is known.
    has_event_data: bool = False  # The message holds data of the event that set its automation off.
    is_fetch: bool = False  # It only asks for something, and hands over no text.
    is_public: bool = False  # It saves into a folder that is served without sign-in.

    reach: tuple[str, ...] = ()  # The domains that an unknown step may act on. Empty means any.
    is_dictated: bool = False  # What set the run off names the service of this unknown step.

    @property
    def changes_state(self) -> bool:
        return self.kind in ("set", "toggle")


class Hints(Document):
    """When the person expects an automation to run. Empty means that they did not say."""

    times: tuple[Literal["morning", "noon", "afternoon", "evening", "night"], ...] = ()
    days: Literal["", "weekdays", "weekends"] = ""
    frequency: Literal["", "often", "daily", "weekly", "monthly", "yearly"] = ""

    @property
    def weekdays(self) -> tuple[int, ...]:
        return tuple({"weekdays": range(5), "weekends": range(5, 7), "": range(7)}[self.days])


class Automation(Document):
    """Triggers, and the steps that they start. Its conditions are its first step."""

    alias: str
    file: str = ""
    line: int = 0
    blueprint_file: str = ""  # If it is made from a blueprint.
    id: str = ""  # Its entity, such as `automation.night_lock`.
    unique_id: str = ""  # Its `id` in the configuration, by which a later upload replaces it.
    mode: Literal["single", "restart", "queued", "parallel"] = "single"
    is_switched_off: bool = False  # It starts switched off, and nothing switches it on.
    triggers: tuple[Trigger, ...] = ()
    steps: tuple[ActionStep, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()  # Why not all that it may act on or send is known.

    @property
    def is_uploaded(self) -> bool:
        """Whether it is from a file, and is neither a routine nor read from a connected Home Assistant."""
        return self.file not in ("", CONNECTED_FILE)

    @cached_property
    def all_steps(self) -> list[ActionStep]:
        return list(walk_steps(self.steps))

    @property
    def all_triggers(self) -> list[Trigger]:
        """Those that start it, and those that its steps wait for."""
        triggers = list(self.triggers)
        for step in self.all_steps:
            triggers.extend(step.until)
        return triggers

    @cached_property
    def entities(self) -> list[str]:
        """The entities that it names, each once."""
        return list(dict.fromkeys(entity for entity, _test in self.find_state_tests()))

    def find_state_tests(self) -> Iterator[tuple[str, StateTest]]:
        """Yield each entity that it names, with the states that it tests or sets."""
        for trigger in self.all_triggers:
            if trigger.entity:
                yield trigger.entity, trigger.before
                yield trigger.entity, trigger.after
            yield from _find_tests(trigger.condition)
        for step in self.all_steps:
            yield from _find_tests(step.condition)
            for entity in step.shares:
                yield entity, ANY_STATE
            if step.entity and step.kind != "call":
                yield step.entity, StateTest(states=(step.state,)) if step.kind == "set" else ANY_STATE


def parse_number(text: object) -> float | None:
    """Return a value as a number, or None if it is none or is absurdly large."""
    try:
        value = float(str(text))
    except ValueError:
        return None
    return value if abs(value) < 1e15 else None


def _find_tests(condition: AutomationCondition) -> Iterator[tuple[str, StateTest]]:
    for part in walk_conditions(condition):
        if part.kind in ("state", "came_from"):
            yield part.entity, part.test


def walk_steps(steps: Sequence[ActionStep]) -> Iterator[ActionStep]:
    for step in steps:
        yield step
        if step.then or step.otherwise:
            yield from walk_steps((*step.then, *step.otherwise))


def walk_conditions(condition: AutomationCondition) -> Iterator[AutomationCondition]:
    yield condition
    for part in condition.parts:
        yield from walk_conditions(part)
