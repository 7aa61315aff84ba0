import re

from django.core.management import get_commands

from lynus.command import main


def test_the_overview_names_each_of_our_commands(monkeypatch, capfd):
    monkeypatch.setattr("sys.argv", ["lynus", "--help"])
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # so that it is put back
    main()
    ours = {name for name, app in get_commands().items() if app in ("lynus", "regulations", "procedures", "cases")}
    assert set(re.findall(r"^  (\w+)", capfd.readouterr().out, re.MULTILINE)) == ours | {"migrate"}
