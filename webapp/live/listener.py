"""The listener: a process that follows the commands given in Home Assistant, and alerts the owner to odd ones.

It works in rounds. Each connects, reads the devices and automations again, catches up on the logbook, and then follows
it for a few minutes. Between entries it also learns habits and recovers from lock-outs.
"""

import logging
import threading
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from django.db import DatabaseError, close_old_connections, transaction
from django.db.models import QuerySet
from django.utils import timezone

from recommender.base.errors import InputError
from smarthome.guard.commands import REPEAT_SECONDS
from smarthome.homeassistant import logbook
from smarthome.homeassistant.connection import Connection, Refused, Unreachable
from smarthome.homeassistant.on_off_commands import reverse_action
from webapp.live import access, apply_plan, command_guard, command_scoring, linking, owner_alerts
from webapp.live.models import COMMAND_RETENTION, CommandOutcome, Link, Seen, Source

logger = logging.getLogger(__name__)

ROUND_SECONDS = 300
EVENT_WAIT_SECONDS = 0.5
# The pause between rounds doubles while they keep ending early.
MIN_PAUSE_SECONDS = 1
MAX_PAUSE_SECONDS = 30
HEARTBEAT_INTERVAL = timedelta(seconds=10)
# A logbook entry this close to a like command that is recorded already is that command.
REPEAT_WINDOW = timedelta(seconds=REPEAT_SECONDS)
# An older command is not undone, since someone may rely on it by now.
UNDO_WINDOW = timedelta(minutes=1)


class Listener:
    """`run` goes on until `stopping` is set, whatever happens to the connection or the link."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.connection: Connection | None = None  # The latest one, which may be closed by now.

    def run(self) -> None:
        pause_seconds = MIN_PAUSE_SECONDS
        while not self.stopping.is_set():
            start_time = time.monotonic()
            self._try_round()
            close_old_connections()
            has_ended_early = time.monotonic() - start_time < MAX_PAUSE_SECONDS
            if has_ended_early and self.connection:
                pause_seconds = min(2 * pause_seconds, MAX_PAUSE_SECONDS)
            else:
                pause_seconds = MIN_PAUSE_SECONDS
            self.stopping.wait(pause_seconds)

    def _try_round(self) -> None:
        try:
            link = Link.objects.first()
            if link:
                self._run_round(link)
        except (Unreachable, Refused, InputError) as error:
            Link.objects.update(problem=str(error))
        except (DatabaseError, Link.DoesNotExist) as error:
            logger.warning("The listener begins again after %s.", type(error).__name__)

    def _run_round(self, link: Link) -> None:
        with access.connect() as connection:
            self.connection = connection
            linking.refresh(link, connection)
            apply_plan.check_for_drift(link, connection)
            stream = logbook.LogbookStream(connection, link.snapshot, _find_resume_time(link))

            deadline = time.monotonic() + ROUND_SECONDS
            while time.monotonic() < deadline and not self.stopping.is_set():
                _record_entries(link, connection, stream.wait_for_commands(EVENT_WAIT_SECONDS))
                _do_housekeeping(link.row.get(), connection, stream.is_catching_up)


def _find_resume_time(link: Link) -> datetime:
    """Find where to start in the logbook, skipping what is too old to keep, is not this owner's, or has been read."""
    limits = [timezone.now() - COMMAND_RETENTION]
    if link.since:
        limits.append(link.since)
    if link.followed_until:
        limits.append(link.followed_until)
    return max(limits)


def _do_housekeeping(link: Link, connection: Connection, is_catching_up: bool) -> None:
    command_guard.recover_if_due(link, connection)
    if is_catching_up:
        return  # Habits must be learned from all of the past, and the guard does not yet see the present.
    command_scoring.learn(link)
    is_heartbeat_due = link.heard is None or timezone.now() - link.heard > HEARTBEAT_INTERVAL
    if is_heartbeat_due or link.problem:
        link.row.update(heard=timezone.now(), problem="")


def _record_entries(link: Link, connection: Connection, entries: Sequence[logbook.LogbookEntry]) -> None:
    if not entries:
        return
    # This follows the home's automations, so it is done once for each kind of command, and never under the lock.
    check_sensitivity = cache(link.risks.is_sensitive)
    for entry in sorted(entries):
        if link.since and entry.time < link.since:
            continue
        is_sensitive = check_sensitivity(entry.entity, entry.action)
        with transaction.atomic():
            link = link.lock_row()
            command = _record_entry(link, entry, is_sensitive)
        if command and command.causes:
            _respond_to_odd_command(link, connection, command)


def _record_entry(link: Link, entry: logbook.LogbookEntry, is_sensitive: bool) -> Seen | None:
    """Store and score the entry's command. Return None if it is known already."""
    if link.followed_until is None or entry.time > link.followed_until:
        link.followed_until = entry.time
        link.save(update_fields=["followed_until"])
    if _is_repeat(link, entry) or _was_sent_by_privet(link, entry):
        return None
    command = Seen(
        link=link,
        time=entry.time,
        entity=entry.entity,
        action=entry.action,
        before=reverse_action(entry.action),
        source=Source.ELSEWHERE,
    )
    command_scoring.watch(link, command, is_sensitive)
    return command


def _is_repeat(link: Link, entry: logbook.LogbookEntry) -> bool:
    """Tell whether the device has just had this command, as when an entry is read again after a reconnection."""
    previous = _find_commands_near(link, entry).filter(entity=entry.entity, time__lte=entry.time).last()
    return previous is not None and previous.action == entry.action


def _was_sent_by_privet(link: Link, entry: logbook.LogbookEntry) -> bool:
    """Tell Privet's own calls by the rows that it wrote before making them.

    The logbook credits them to the user whose token Privet has, and that user also gives commands of their own.
    """
    if entry.user != link.snapshot.user:
        return False
    # A call to a group shows in the logbook as an entry for each member.
    targets = [entry.entity, *link.snapshot.find_groups(entry.entity)]
    matching = _find_commands_near(link, entry).filter(entity__in=targets, action=entry.action)
    return matching.exclude(source=Source.ELSEWHERE).exists()


def _find_commands_near(link: Link, entry: logbook.LogbookEntry) -> QuerySet[Seen]:
    """Find the recorded commands that reached a device at about the entry's time."""
    return link.commands.filter(
        time__range=(entry.time - REPEAT_WINDOW, entry.time + REPEAT_WINDOW),
        outcome__in=[CommandOutcome.RAN, CommandOutcome.UNDONE],
    )


def _respond_to_odd_command(link: Link, connection: Connection, command: Seen) -> None:
    is_recent = timezone.now() - command.time < UNDO_WINDOW
    if link.undoes and is_recent:
        is_restored = command_guard.restore_device(link, connection, command)
        if is_restored:
            link.commands.filter(pk=command.pk).update(outcome=CommandOutcome.UNDONE)
    owner_alerts.warn_of_odd_command(link, command.entity)
