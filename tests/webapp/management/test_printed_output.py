"""What the commands print for a person to read or to save."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.samples import FACTORS
from webapp.accounts.models import User


def run(*arguments):
    """Return what a command prints, and its exit status."""
    output = StringIO()
    try:
        call_command(*map(str, arguments), stdout=output)
    except SystemExit as stopped:
        return output.getvalue(), stopped.code
    return output.getvalue(), 0


def test_a_proposed_mapping_can_be_saved_and_used(planted_file, tmp_path):
    printed, _status = run("inspect", planted_file, "--propose")
    assert printed.startswith("# ")
    mapping_file = tmp_path / "mapping.yaml"
    mapping_file.write_text(printed)

    printed, _status = run("inspect", planted_file, "--mapping", mapping_file, "--json")
    assert json.loads(printed)["factors"] == FACTORS


def test_a_proposal_in_json_has_the_tables_shape(planted_file):
    printed, _status = run("inspect", planted_file, "--propose", "--json")
    proposal = json.loads(printed)
    assert proposal["rows"] == 90 * 20
    assert proposal["columns"] == ["participant", *FACTORS, "decision"]
    assert proposal["mapping"]["factors"] == list(FACTORS)


def test_the_first_administrators_link_is_printed_only_while_there_is_none(db, client):
    link, _status = run("account")
    assert b"Create the administrator" in client.get(link.strip()).content

    User.objects.create(username="ada", is_superuser=True)
    with pytest.raises(CommandError, match="administrator already"):
        run("account")


@pytest.mark.parametrize(("options", "secret_afterwards"), [([], "SECRET"), (["--without-code"], "")])
def test_a_reset_link_removes_the_authenticator_app_only_if_asked(db, client, options, secret_afterwards):
    User.objects.create(username="ada", code_secret="SECRET")
    link, _status = run("account", "ada", *options)
    assert b'name="new_password1"' in client.get(link.strip(), follow=True).content
    assert User.objects.get().code_secret == secret_afterwards
