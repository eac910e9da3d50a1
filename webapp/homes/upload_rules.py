"""What the browser's script may send of a configuration. It is told here, so that it follows the server's reader."""

import json

from django.utils.translation import gettext as _

from smarthome.configuration import folders, includes, limits, loading, storage, yaml_loader
from webapp.homes.forms.uploads import IS_A_DOWNLOAD, NOTHING_CHOSEN
from webapp.homes.storage_fields import FIELDS_BY_FILE, PLATFORMS_FOUND_BY_ID
from webapp.homes.upload_limits import MAX_FILES_CHOSEN, MAX_UPLOAD_BYTES
from webapp.homes.upload_middleware import describe_limits


def write_upload_rules() -> str:
    """Write the rules and the wording that static/home-upload/ needs, as JSON."""
    rules = {
        "mainFile": loading.MAIN_FILE,
        "mainFileDepth": loading.MAX_DEPTH_OF_MAIN_FILE,
        "signsOfHomeAssistant": [sign.decode() for sign in loading.SIGNS_OF_HOME_ASSISTANT],
        "yamlEndings": loading.YAML_ENDINGS,
        "secretFiles": folders.SECRET_FILES.pattern,
        "ownFolder": includes.OWN_FOLDER.pattern,
        "keysOfLooks": yaml_loader.KEYS_OF_LOOKS,
        "macroFolder": storage.MACRO_FOLDER,
        "integrationFolder": storage.INTEGRATION_FOLDER,
        "storageFiles": storage.STORAGE_FILES,
        "storageFields": FIELDS_BY_FILE,
        "platformsFoundById": PLATFORMS_FOUND_BY_ID + storage.HELPER_DOMAINS,
        "configEntries": storage.CONFIG_ENTRIES,
        "fieldsOfAnEntry": storage.FIELDS_OF_AN_ENTRY,
        "helperDomains": storage.HELPER_DOMAINS,
        "fieldsOfAHelper": storage.FIELDS_OF_A_HELPER,
        "maxFiles": limits.MAX_FILES,
        "maxFileBytes": limits.MAX_FILE_BYTES,
        "maxStorageBytes": limits.MAX_STORAGE_BYTES,
        "maxTotalBytes": limits.MAX_TEXT_BYTES + limits.MAX_STORAGE_BYTES,
        "maxFilesChosen": MAX_FILES_CHOSEN,
        "maxUploadBytes": MAX_UPLOAD_BYTES,
        "words": _list_words(),
    }
    return json.dumps(rules)


def _list_words() -> dict[str, str]:
    not_yaml = _("{name}: this is no YAML file and no zip.")
    return {
        "reading": _("Looking through it on this device…"),
        "ready": _("{name} is ready. Files to send: {count} of {total}."),
        "yourChoice": _("Your choice"),
        "sending": _("Sending and reading. This takes a few seconds."),
        "busy": _("Privet is reading other homes. Yours is sent again in a moment."),
        "nothing": _("{name}: there is nothing here that Privet reads. Choose the folder with configuration.yaml."),
        "tooLarge": _("{name}: this is larger than Privet can read."),
        "pastLimit": _("With {name}, the configuration is larger than Privet can read."),
        "notYaml": not_yaml,
        "isJson": f"{not_yaml} {IS_A_DOWNLOAD}",
        "unchosen": str(NOTHING_CHOSEN),
        "tooMuch": describe_limits(),
        "notAlone": _("{name} is a whole configuration, so choose nothing beside it."),
        "damaged": _("{name}: the zip is damaged, has a password, or is packed in an unusual way. Make it again."),
        "escapes": _("The path “{name}” leads out of the folder."),
        "link": _("“{name}” is a link, or lies behind one. Put the real file there."),
        "unreadable": _("{name}: your browser could not open this. Choose it again."),
        "failed": _("That did not reach Privet, and nothing has changed. Reload the page and try again."),
    }
