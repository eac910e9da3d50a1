"""The entry point of `privet` and `manage.py`. The commands themselves are in webapp/management/commands/."""

import gc
import os
import sys
from argparse import ArgumentParser
from io import TextIOWrapper
from typing import cast

from webapp import VERSION

USAGE = """\
Privet: privacy settings that fit you.

  privet serve          Run the web server, workers and scheduler
  privet inspect FILE   Say how a file of decisions is read
  privet learn FILE     Learn profiles and measure them on new people
  privet compare FILE   Run every method and compare them
  privet report FILE    Analyse a study's answers with mixed models, for a paper
  privet simulate       Write the decisions of simulated people
  privet study ...      Rehearse a study with bots, or export one
  privet power STUDY    Simulate how many people a study needs
  privet home ...       Check a Home Assistant configuration, or measure the guard
  privet domain ...     Export, check or load a domain with its profile set
  privet products ...   Add or correct the products that to-do lists know
  privet account        Print a link that sets a new password
  privet backup FILE    Write everything that is stored to one file
  privet restore FILE   Read a backup, into SQLite or Postgres

Add --help to a command for its options. `privet help` also lists Django's commands."""

# These work on files alone, so they need no settings, apps or data folder.
LIBRARY_COMMANDS = {"compare", "inspect", "learn", "report", "simulate"}
# What a shell reports for a program that Ctrl+C has ended.
EXIT_INTERRUPTED = 130


def main() -> None:
    # Reports quote people's own words, which a plain locale could not print.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif arguments == ["--version"]:
        print(VERSION)
    else:
        try:
            _run_command(arguments)
        except KeyboardInterrupt:
            sys.exit(EXIT_INTERRUPTED)


def _run_command(arguments: list[str]) -> None:
    # Each way imports only what it needs: starting Django takes longer than checking most homes.
    if arguments[:2] == ["home", "check"]:
        sys.exit(_check_home(arguments[2:]))
    from django.core.exceptions import ImproperlyConfigured

    try:
        if arguments[0] in LIBRARY_COMMANDS:
            _run_library_command(arguments)
        else:
            _run_django_command(arguments)
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _check_home(arguments: list[str]) -> int:
    # The process is short, its work is bounded, and looking for cycles would take a quarter of its time.
    gc.disable()
    from webapp.management import home_check

    parser = ArgumentParser(prog="privet home check", description=f"It {home_check.HELP}.")
    home_check.add_arguments(parser)
    options = vars(parser.parse_args(arguments))
    return home_check.check_and_print(options, cast(TextIOWrapper, sys.stdout), cast(TextIOWrapper, sys.stderr))


def _run_library_command(arguments: list[str]) -> None:
    from django.core.management import load_command_class

    from webapp.hosting.datadir import choose_folder_for_compiled_code

    # A command ends by closing the connections of whatever settings are named.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    choose_folder_for_compiled_code()
    command = load_command_class("webapp", arguments[0])
    command.run_from_argv(["privet", *arguments])


def _run_django_command(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    execute_from_command_line(["privet", *arguments])
