from importlib.metadata import version
from unittest.mock import Mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from webapp import cli


@pytest.fixture
def run(monkeypatch):
    # `main` sets this variable, and monkeypatch puts the earlier value back.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")

    def run_with(*arguments):
        monkeypatch.setattr("sys.argv", ["privet", *arguments])
        cli.main()

    return run_with


@pytest.mark.parametrize("arguments", [[], ["-h"], ["--help"]])
def test_the_usage_lists_privets_own_commands(run, capsys, arguments):
    run(*arguments)
    assert "privet serve" in capsys.readouterr().out


def test_the_version_is_privets_and_not_djangos(run, capsys):
    run("--version")
    assert capsys.readouterr().out.strip() == version("privet")


@pytest.mark.parametrize(
    ("error", "exit_code"), [(ImproperlyConfigured("Set PRIVET_URL."), "Set PRIVET_URL."), (KeyboardInterrupt, 130)]
)
def test_a_wrong_setting_or_an_interrupt_ends_without_a_traceback(run, monkeypatch, error, exit_code):
    monkeypatch.setattr("django.core.management.execute_from_command_line", Mock(side_effect=error))
    with pytest.raises(SystemExit) as exit_info:
        run("serve")
    assert exit_info.value.code == exit_code
