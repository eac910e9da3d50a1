"""The change that stops data from leaving, in words and, where it can be written out, as YAML."""

from typing import Any

from recommender.base.language import gettext as _
from recommender.base.language import join_words
from smarthome.automations.field_values import UNNAMED, domain_of
from smarthome.checks.flow_verdicts import Flow, Verdicts
from smarthome.checks.flow_wording import name_recipient
from smarthome.checks.snippets import ANY_PHONE, Fix, find_phone
from smarthome.flows.picture_trails import PictureTrails
from smarthome.flows.recipients import may_be_local
from smarthome.flows.transfers import Transfer
from smarthome.home.document import Home
from smarthome.homeassistant.config_yaml import write_yaml

MAX_STEPS_NAMED = 12
ANY_CAMERA = "camera.your_camera"


class FixWriter:
    """Writes changes with the home's own phone and engines, where it has some."""

    def __init__(self, home: Home, verdicts: Verdicts) -> None:
        self._verdicts = verdicts
        self._trails = PictureTrails(home)
        self._phone = find_phone(home.entities) or ANY_PHONE
        self._engines = {"tts": "tts.piper", "conversation": "conversation.ollama", "ai_task": "ai_task.ollama"}
        for entity in reversed(home.entities):
            is_named = UNNAMED not in entity and not {"any", "notify"}.intersection(entity.split("_"))
            if is_named and home.devices[entity].kind in ("home_message", "home_service"):
                self._engines[domain_of(entity)] = entity

    def write(self, transfer: Transfer) -> Fix:
        fix = self._pick_fix(transfer).with_placeholders_explained()
        if ANY_CAMERA not in fix.yaml:
            return fix
        hint = _("In place of %(camera)s, put the camera or the template that the step has now.")
        return Fix(f"{fix.text} {hint % {'camera': ANY_CAMERA}}", fix.yaml)

    def _pick_fix(self, transfer: Transfer) -> Fix:
        if transfer.link:
            return _change_integration(transfer)
        if transfer.is_into_www:
            return self._save_privately(transfer)
        destination = transfer.recipient.destination
        if destination in ("speech", "assistant"):
            return self._speak_at_home()
        if destination == "ai":
            return self._ask_at_home(transfer)
        if destination in ("maker", "web") and transfer.data.kind != "pictures":
            text = _("Take this data out of what the step sends to %(recipient)s, or take the step out.")
            return Fix(text % {"recipient": name_recipient(transfer)})
        return self._send_nearer(transfer)

    def _save_privately(self, transfer: Transfer) -> Fix:
        """Move the file out of `www`. Its name is not known, and must stay for the steps that send it."""
        act = transfer.acts[0]
        sentences = [_("Save it in /media, which needs a sign-in, in place of www. Change only the file’s folder.")]
        sentences.append(_("Keep its name and the rest of the step, with any templates."))
        senders = []
        for place in self._trails.list_senders(act.step.files, act.automation):
            senders.append(_("line %(line)d of %(file)s") % place.plain())
        if senders:
            text = _("Change the steps that send it too, at %(places)s.")
            sentences.append(text % {"places": join_words(senders, _("and"), MAX_STEPS_NAMED)})
        sentences.append(_("Wherever it is used, /config/www/ becomes /media/, and /local/ becomes /media/local/."))
        sentences.append(_("Then delete the old pictures from www, where they can still be seen."))

        service = act.step.service
        if domain_of(service) == "shell_command":
            sentences.append(_("If the command only copies a picture that is in /media already, take it out."))
        if service not in ("camera.snapshot", "camera.record", "image.snapshot"):
            return Fix(" ".join(sentences))
        path = f"/media/your_file_name.{'mp4' if service == 'camera.record' else 'jpg'}"
        return Fix(" ".join(sentences), write_yaml({"filename": path}))

    def _speak_at_home(self) -> Fix:
        step = {
            "action": "tts.speak",
            "target": {"entity_id": self._engines["tts"]},
            "data": {"media_player_entity_id": "media_player.your_speaker", "message": _("Keep your own text here")},
        }
        text = _("Have the speech made at home, as Piper does. Use this step instead, and keep your speaker and text.")
        return Fix(text, write_yaml(step))

    def _ask_at_home(self, transfer: Transfer) -> Fix:
        if domain_of(transfer.channel) == "image_processing" or "llmvision" in transfer.channel:
            return Fix(_("Choose a provider that runs at home, such as Ollama, or take the step out."))
        if domain_of(transfer.channel) == "conversation":
            request = {"agent_id": self._engines["conversation"], "text": _("Keep your own text here")}
            step = {"action": "conversation.process", "data": request}
        else:
            task: dict[str, Any] = {
                "entity_id": self._engines["ai_task"],
                "task_name": _("Your task"),
                "instructions": _("Keep your own text here"),
            }
            if camera := _find_camera(transfer):
                source = f"media-source://{domain_of(camera)}/{camera}"
                task["attachments"] = [{"media_content_id": source, "media_content_type": "image/jpeg"}]
            step = {"action": "ai_task.generate_data", "data": task}
        text = _(
            "Ask a model that runs at home, as Ollama does. Replace the step with this, and keep your text and any "
            "“response_variable”. Later steps that read the answer may need a change, since its fields can differ."
        )
        return Fix(text, write_yaml(step))

    def _send_nearer(self, transfer: Transfer) -> Fix:
        """Send the message to the owner's phone or, if the settings deny that too, keep it in Home Assistant."""
        content: dict[str, Any] = {"message": _("Keep your own text here")}
        if self._verdicts.denies(Flow("remote", transfer.data.what, who="", purpose="alerts")):
            text = _("Show it in Home Assistant only. Replace the step with this, and keep your text.")
            if transfer.data.kind == "pictures":
                text += " " + _("It has no picture, so look at the camera there.")
            return Fix(text, write_yaml({"action": "persistent_notification.create", "data": content}))
        if transfer.data.kind == "pictures":
            camera = _find_camera(transfer)
            content["data"] = {"image": f"/api/{domain_of(camera)}_proxy/{camera}"}
        text = _("Send it to the Home Assistant app on your phone. Replace the step with this, and keep your text.")
        return Fix(text, write_yaml({"action": self._phone, "data": content}))


def _find_camera(transfer: Transfer) -> str:
    """Return the one camera that a step shows, or else a placeholder: naming one of several would drop the others."""
    if transfer.data.kind != "pictures":
        return ""
    return transfer.sources[0] if len(transfer.sources) == 1 else ANY_CAMERA


def _change_integration(transfer: Transfer) -> Fix:
    words = {"recipient": name_recipient(transfer)}
    destination = transfer.recipient.destination
    integration = transfer.recipient.integration
    if transfer.link and transfer.link.is_request:
        return Fix(_("Take this data out of the request to %(recipient)s, or remove the entity that makes it.") % words)
    if destination == "public":
        return Fix(_("Have it save its pictures in /media, which needs a sign-in, and delete the old ones from www."))
    if destination == "analytics":
        return Fix(_("Switch analytics off in Home Assistant, under Settings › System › Analytics."))
    if destination == "assistant":
        text = _(
            "Hide these from %(recipient)s under Settings › Voice assistants or, if your YAML lists what it is given, "
            "take them out there."
        )
        return Fix(text % words)
    if destination in ("ai", "speech"):
        return Fix(_("Use an engine that runs at home in place of %(recipient)s.") % words)
    if destination == "web":
        return Fix(_("Have it write to a server at home, or switch it off. If yours runs at home, say so."))
    if not may_be_local(integration):
        return Fix(_("%(recipient)s needs the internet. Remove it, or allow this in your settings.") % words)
    text = _("Connect these devices without %(recipient)s’s cloud, if they allow it. If yours runs at home, say so.")
    return Fix(text % words)
