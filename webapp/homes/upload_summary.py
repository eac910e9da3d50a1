"""Say what an upload did to a home."""

from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from smarthome.home.document import Home


def describe_upload(before: Home, uploaded: Home, after: Home) -> str:
    """Count the automations that were added, replaced and removed, and the files that could not be read."""
    gone = len(before.automations) + len(uploaded.automations) - len(after.automations)
    in_both = _count_identities(before) & _count_identities(uploaded)
    replaced = min(gone, in_both.total())
    counts = {"added": len(uploaded.automations) - replaced, "replaced": replaced, "removed": gone - replaced}

    if gone:
        summary = _("Automations: %(added)d added, %(replaced)d replaced, %(removed)d removed.") % counts
    else:
        summary = ngettext("%(added)d automation added.", "%(added)d automations added.", counts["added"]) % counts
    if unread := len(uploaded.unread_files):
        remark = ngettext(
            "%(count)d file could not be read. The report names it.",
            "%(count)d files could not be read. The report names them.",
            unread,
        )
        summary += " " + remark % {"count": unread}
    return summary


def _count_identities(home: Home) -> Counter[str]:
    return Counter(automation.unique_id or automation.alias for automation in home.automations)
