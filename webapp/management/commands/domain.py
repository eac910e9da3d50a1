"""`privet domain`: write a domain with its profile set as one file, check such a file, or load one."""

import json
from argparse import BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import connection

from recommender import builtin
from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.base.yaml_files import MAX_LARGE_BYTES
from recommender.domain.bundle_checks import write_loadable
from recommender.domain.bundles import Bundle
from webapp.accounts import invitations
from webapp.accounts.models import User
from webapp.lab.domain_files import loading
from webapp.lab.domain_files.describing import Fact, describe_domain, describe_set
from webapp.lab.domain_files.exporting import export_domain
from webapp.lab.domain_files.reading import read_domain_file
from webapp.management.base import PlainCommand
from webapp.preferences.models import StoredDomain

# What `check --json` prints of each set.
REPORTED_FIELDS = {
    "key",
    "name",
    "origin",
    "credit",
    "people",
    "decisions",
    "simulated",
    "accuracy",
    "held_out",
    "interviewed",
}


class Command(PlainCommand):
    help = "Write a published domain with its profile set as one file, check such a file, or load one."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        export = actions.add_parser("export", help="write a domain with the set that it offers")
        export.add_argument("key", metavar="KEY", help="the last part of the domain's address")
        export.add_argument("--set", default="", metavar="KEY", help="another of its published sets")
        export.add_argument("--out", type=Path, metavar="FILE", help="default: print it")

        check = actions.add_parser("check", help="say what a file holds, and store nothing")
        check.add_argument("file", type=Path, metavar="FILE")
        check.add_argument("--json", action="store_true", help="print one JSON value")

        load = actions.add_parser("load", help="check a file, and open its domain to visitors")
        load.add_argument("file", type=Path, metavar="FILE")
        load.add_argument("--key", help="the last part of its address (default: the file's)")
        load.add_argument("--listed", action=BooleanOptionalAction, help="on the home page (a new one is not)")
        load.add_argument("--update", action="store_true", help="add its set to the domain that has the key")
        load.add_argument("--words", action="store_true", help="with --update: take its words, questions and map too")
        load.add_argument("--owner", metavar="NAME", help="the administrator who manages it (default: the first)")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "export":
            self._export(options["key"], options["set"], options["out"])
        elif options["action"] == "check":
            self._check(_read(options["file"]), options["json"])
        else:
            self._load(_read(options["file"]), options)

    def _export(self, key: str, set_key: str, out: Path | None) -> None:
        if key in builtin.DOMAIN_KEYS and not set_key and not _has_database():
            content = write_loadable(builtin.load_bundle(key))
        else:
            content = export_domain(_find_domain(key), set_key)
        if out:
            out.write_bytes(content)
            self.stdout.write(f"Wrote {out}.")
        else:
            self.stdout.write(content.decode())

    def _check(self, bundle: Bundle, as_json: bool) -> None:
        if as_json:
            report = bundle.domain.model_dump(include={"key", "name", "summary", "credit"})
            report["profile_sets"] = [each.model_dump(include=REPORTED_FIELDS) for each in bundle.profile_sets]
            self.stdout.write(json.dumps(report, indent=2))
        else:
            self._describe(bundle)
            self.stdout.write("The file passes every check.")

    def _load(self, bundle: Bundle, options: dict[str, Any]) -> None:
        if options["words"] and not options["update"]:
            raise CommandError("--words goes with --update.")
        owner = _find_administrator(options["owner"])
        key = bundle.domain.key if options["key"] is None else options["key"]
        choice = loading.LoadChoice(key, options["listed"], options["update"], options["words"])
        self._describe(bundle)
        try:
            outcome = loading.load_domain(owner, bundle, choice)
        except InputError as error:
            raise CommandError(f"{error}{_suggest_options(owner, bundle, choice)}") from None
        self.stdout.write(outcome.message)
        self.stdout.write("It is listed on the home page." if outcome.stored.listed else "It is unlisted.")
        self.stdout.write(invitations.get_site_address() + outcome.stored.get_absolute_url())

    def _describe(self, bundle: Bundle) -> None:
        self._write_facts(bundle.domain.name, describe_domain(bundle.domain))
        for profile_set in bundle.profile_sets:
            self._write_facts(f"Profile set: {profile_set.name or profile_set.key}", describe_set(profile_set))
        self.stdout.write("All of this is what the file says. Privet cannot verify it.")

    def _write_facts(self, title: str, facts: list[Fact]) -> None:
        self.stdout.write(_make_printable(title))
        for label, text in facts:
            self.stdout.write(f"  {label}: {_make_printable(text)}")


def _make_printable(text: str) -> str:
    """Take out the line breaks and escapes with which a file's words could pass for the command's own."""
    return "".join(character if character.isprintable() else " " for character in text)


def _read(path: Path) -> Bundle:
    with path.open("rb") as file:
        # One byte more than the limit is enough for the reader to refuse a file that is too large.
        return read_domain_file(file.read(MAX_LARGE_BYTES + 1))


def _has_database() -> bool:
    """Tell whether the server has ever been started here."""
    return StoredDomain._meta.db_table in connection.introspection.table_names()


def _find_domain(key: str) -> StoredDomain:
    stored = StoredDomain.objects.filter(key=key).first() if _has_database() else None
    if stored is None:
        raise CommandError(f"There is no domain {quoted(key)} in this installation.")
    return stored


def _find_administrator(name: str | None) -> User:
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if not _has_database() or not administrators.exists():
        raise CommandError("A loaded domain belongs to an administrator. Run `privet serve`, and create one first.")
    if name is None:
        return administrators[0]
    named = administrators.filter(username=name).first()
    if named is None:
        raise CommandError("No administrator has that name.")
    return named


def _suggest_options(owner: User, bundle: Bundle, choice: loading.LoadChoice) -> str:
    """Name the options that would get past a key that is taken."""
    taken = loading.inspect_key(owner, bundle, choice.key)
    if taken is None:
        return ""
    other_key = f"--key {loading.suggest_key(owner, bundle)}"
    if taken.obstacle or choice.update:
        return f" Try {other_key}."
    return f" Try --update, or {other_key}."
