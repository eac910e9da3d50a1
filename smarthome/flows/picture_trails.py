"""Follow a picture from the step that saves it, through copies of its file, to the steps that send it."""

from collections.abc import Sequence
from functools import cached_property

from smarthome.automations.structure import ActionStep, Automation
from smarthome.configuration.written_values import Place
from smarthome.flows.picture_files import ANY_FILE, CAMERA_ADDRESS, COPIED_FILE, is_photo_file, may_be_same_file
from smarthome.home.document import Home
from smarthome.work_budget import spend, spend_per_item


def list_saves(automation: Automation) -> list[ActionStep]:
    steps = automation.all_steps
    spend(len(steps) // 10)
    return [step for step in steps if step.kind == "save" and step.entity != COPIED_FILE]


def match_cameras(files: Sequence[str], saves: Sequence[ActionStep]) -> list[str]:
    """List the cameras that these steps may have saved into any of the files."""
    cameras = []
    for save in spend_per_item(saves, len(files)):
        if _overlap(save.files, files):
            cameras.append(save.entity)
    return list(dict.fromkeys(cameras))


def _overlap(saved: Sequence[str], named: Sequence[str]) -> bool:
    return any(may_be_same_file(first, second) for first in saved for second in named if second != CAMERA_ADDRESS)


class PictureTrails:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._own_saves: dict[str, list[ActionStep]] = {}

    def find_cameras(self, files: Sequence[str], automation: Automation) -> list[str]:
        """Find the cameras whose pictures may be in these files. They are first looked for in the automation."""
        files = self._add_originals(files)
        named_files = [file for file in files if file != ANY_FILE]
        return match_cameras(files, self._list_own_saves(automation)) or match_cameras(named_files, self._all_saves)

    def find_held_cameras(self, step: ActionStep, automation: Automation) -> list[str]:
        """Find the cameras whose pictures a message has by way of an address or a path that a helper holds."""
        cameras: list[str] = []
        files: list[str] = []
        for holder in spend_per_item(step.shares):
            for relay in self._home.connections.relays.get(holder, ()):
                cameras.extend(relay.cameras)
                files.extend(relay.files)
        attaches_unknown_file = any(ANY_FILE in file for file in step.files)
        if files and attaches_unknown_file:
            cameras.extend(self.find_cameras(files, automation))
        return list(dict.fromkeys(cameras))

    def may_mean_own_picture(self, files: Sequence[str], automation: Automation) -> bool:
        """Say whether a photo is attached in an automation which saves one privately that no message names."""
        if not any(map(is_photo_file, files)):
            return False
        sent: list[str] = []
        for step in spend_per_item(automation.all_steps if self._list_own_saves(automation) else ()):
            if step.kind == "send":
                sent.extend(step.files)
        saves = spend_per_item(self._list_own_saves(automation), len(sent))
        return any(not save.is_public and not _overlap(save.files, sent) for save in saves)

    def list_senders(self, files: Sequence[str], automation: Automation) -> list[Place]:
        """List the steps that send any of the files that an automation saves."""
        places = []
        named_files = [file for file in files if file != ANY_FILE]
        for alias, step in spend_per_item(self._file_senders, len(files)):
            if alias == automation.alias:
                is_same = _overlap(files, step.files)
            else:
                is_same = _overlap(named_files, [file for file in step.files if file != ANY_FILE])
            if is_same and step.place.line:
                places.append(step.place)
        return list(dict.fromkeys(places))

    def _add_originals(self, files: Sequence[str]) -> list[str]:
        found = list(files)
        unused = dict(self._home.connections.copies)
        for file in found:  # It grows, so that a copy of a copy is followed.
            for copy in spend_per_item(list(unused)):
                if file != ANY_FILE and _overlap([copy], [file]):
                    found.extend(unused.pop(copy))
        return found

    def _list_own_saves(self, automation: Automation) -> list[ActionStep]:
        if automation.alias not in self._own_saves:
            self._own_saves[automation.alias] = list_saves(automation)
        return self._own_saves[automation.alias]

    @cached_property
    def _all_saves(self) -> list[ActionStep]:
        saves: list[ActionStep] = []
        for automation in self._home.automations:
            saves.extend(save for save in self._list_own_saves(automation) if save.files != (ANY_FILE,))
        return saves

    @cached_property
    def _file_senders(self) -> list[tuple[str, ActionStep]]:
        senders: list[tuple[str, ActionStep]] = []
        for automation in self._home.automations:
            steps = automation.all_steps
            senders.extend((automation.alias, step) for step in steps if step.kind == "send" and step.files)
        return senders
