"""Read what a researcher writes for a range of numbers: `17`, `< 18`, `>= 65` or `18 to 25`."""

import math
import re
from typing import NamedTuple

NUMBER = r"(-?\d{1,15}(?:\.\d{1,15})?)"
BETWEEN = re.compile(rf"{NUMBER} +to +{NUMBER}")
COMPARED = re.compile(rf"(<=|>=|<|>|) *{NUMBER}")
EXAMPLES = "17, < 18, >= 65 or 18 to 25"


class NumberRange(NamedTuple):
    """Both ends belong to it."""

    low: float
    high: float

    def holds(self, number: float) -> bool:
        return self.low <= number <= self.high


def read_range(text: str) -> NumberRange | None:
    """Return None if the text is no range."""
    text = text.strip().replace("≤", "<=").replace("≥", ">=")
    if between := BETWEEN.fullmatch(text):
        return NumberRange(float(between[1]), float(between[2]))
    compared = COMPARED.fullmatch(text)
    if not compared:
        return None
    number = float(compared[2])
    match compared[1]:
        case "<":
            return NumberRange(-math.inf, math.nextafter(number, -math.inf))
        case "<=":
            return NumberRange(-math.inf, number)
        case ">":
            return NumberRange(math.nextafter(number, math.inf), math.inf)
        case ">=":
            return NumberRange(number, math.inf)
    return NumberRange(number, number)
