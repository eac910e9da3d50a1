"""Recognise a test that only the right code, tag or user passes."""

import re

from smarthome.configuration.written_values import Hidden
from smarthome.jinja.entity_states import OUTAGES
from smarthome.jinja.values import Atom, State, Unknown, is_constant

SECRET = "secret"  # The path of a value from `secrets.yaml`.
BLANKS = (None, "", "none", "None", *OUTAGES)
PROVES_IDENTITY = re.compile(
    r"[._](\w*code|pin|password|passphrase|secret|token|api_?key|tag|tag_?id|rfid|nfc|uid|user_?id|fingerprint)(_|$)",
    re.IGNORECASE,
)
NAMES_NO_SECRET = re.compile(r"(status|error|event|key|zip|post|postal|country|weather)_?code|chat|device_id")
HOLDS_WHAT_IS_TYPED = re.compile(r"\.(payload|text|args|message|keypad|input|entry|value|key)(\.\d+)?$")
LOOKS_LIKE_A_PIN = re.compile(r"\d{4,10}")
HAS_NO_CODE = ("binary_sensor.", "input_boolean.", "switch.")
# What a keypad or a reader reports when it lets nobody in.
REFUSAL_WORDS = re.compile(
    r"(?<![a-z])(wrong|invalid|incorrect|bad|fail\w*|denied|reject\w*|refus\w*|error|mismatch\w*|misplaced|falsch\w*"
    r"|(un|no.?|not.?)(match|recogni|authori|found|valid)\w*|unknown.(finger\w*|user|code|tag|card)|(finger\w*|scan).unknown"
    r"|tamper\w*|lock(ed)?.?out)(?![a-z])",
    re.IGNORECASE,
)
MAX_WORDS_LENGTH = 200


def tells_of_refusal(value: object) -> bool:
    return not isinstance(value, Hidden) and bool(REFUSAL_WORDS.search(str(value)[:MAX_WORDS_LENGTH]))


def names_a_proof(path: str) -> bool:
    return bool(PROVES_IDENTITY.search(path)) and not NAMES_NO_SECRET.search(path)


def proves_identity(given: Atom, expected: Atom) -> bool:
    """Say whether one side is a code, a tag or a user that somebody presents, and the other is what it should be."""
    if isinstance(given, Unknown) and given.path:
        return _is_expected(given, expected) and (names_a_proof(given.path) or _is_typed_secret(given, expected))
    if isinstance(given, State) and not given.entity.startswith(HAS_NO_CODE):
        is_pin = "keypad" in given.entity and bool(LOOKS_LIKE_A_PIN.fullmatch(str(expected)))
        return _is_expected(given, expected) and (names_a_proof(given.entity) or is_pin)
    return False


def _is_expected(given: State | Unknown, expected: Atom) -> bool:
    """Say whether a value is one that the owner chose, and that whoever presents the other cannot choose."""
    if is_constant(expected):
        is_plain = expected in (*BLANKS, "on", "off") or isinstance(expected, bool)
        return not is_plain and not tells_of_refusal(expected)
    if isinstance(expected, State):
        return not isinstance(given, State) or given.entity != expected.entity
    return isinstance(expected, Unknown) and expected.path in ("", SECRET)


def _is_typed_secret(given: Unknown, expected: Atom) -> bool:
    if NAMES_NO_SECRET.search(given.path):
        return False
    if isinstance(expected, Unknown):
        return expected.path == SECRET
    return bool(HOLDS_WHAT_IS_TYPED.search(given.path) and LOOKS_LIKE_A_PIN.fullmatch(str(expected)))
