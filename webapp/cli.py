"""`privet` and `manage.py`."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import cast

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

USAGE = """\
Privet: privacy settings that fit you.

  privet serve          Run the web server, workers and scheduler
  privet inspect FILE   Say how a file of decisions is read
  privet learn FILE     Learn profiles and measure them on new people
  privet compare FILE   Run every method and compare them
  privet simulate       Write the decisions of simulated people
  privet study ...      Rehearse a study with bots, or export one
  privet home ...       Check Home Assistant automations, or measure the guard
  privet account        Print a link that sets a new password
  privet backup FILE    Write everything that is stored to one file
  privet restore FILE   Read a backup, into SQLite or Postgres

Add --help to a command for its options. `privet help` also lists Django's commands."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    # Reports quote people's own words, which a plain locale could not print.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif sys.argv[1:] == ["--version"]:
        print(version("privet"))
    else:
        try:
            execute_from_command_line(["privet", *sys.argv[1:]])
        except ImproperlyConfigured as error:
            sys.exit(str(error))
        except KeyboardInterrupt:
            sys.exit(130)
