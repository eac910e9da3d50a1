"""Completion codes that people handed in."""

import re

from django.utils.translation import gettext as _

from surveys.models import Status, Study


def checked_codes(study: Study, text: str) -> list[tuple[str, bool, str]]:
    """For each line of a list: the line, whether it should be paid, and why."""
    # Someone who withdrew after finishing has earned their pay.
    finished = (
        study.participations.filter(status__in=[Status.COMPLETE, Status.WITHDRAWN])
        .exclude(mode="preview")
        .prefetch_related("version")
    )
    people = {one.code: one for one in finished if one.position == len(one.steps)}
    verdicts, used = [], set()
    for line in filter(None, map(str.strip, text.splitlines())):
        words = set(re.findall(r"[^\W_]+", line.upper()))
        person = next((people[word] for word in words if word in people), None)
        if person is None:
            verdicts.append((line, False, _("No code that this study gave out")))
        elif person.code in used:
            verdicts.append((line, False, _("This code is on an earlier line too")))
        elif (
            len(words) > 1 and person.panel_id and person.panel_id.upper() not in re.findall(r"[\w.@-]+", line.upper())
        ):
            verdicts.append((line, False, _("This code was given to another id")))
        else:
            verdicts.append((line, True, _("Given to %(name)s") % {"name": person.name}))
            used.add(person.code)
    return verdicts
