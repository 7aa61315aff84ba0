import json
from io import StringIO

from django.core.management import call_command


def run(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def test_paragraphs_and_search_give_addresses(tmp_path):
    file = tmp_path / "telt.md"
    file.write_text("# Telt\n\n## § 1 Frist\n\nSøk innen mai.\n\nSvar kommer i juni.\n")
    second = json.loads(run("paragraphs", file, "--json"))[1]
    assert (second["number"], second["address"], second["text"]) == (2, "§ 1 andre ledd", "Svar kommer i juni.")
    assert [hits[0]["address"] for hits in json.loads(run("search", file, "mai", "juni", "--json"))] == [
        *("§ 1 første ledd", "§ 1 andre ledd")
    ]
    assert "§ 1 andre ledd: Svar kommer i juni." in run("paragraphs", file)


def test_an_application_is_shown_block_by_block(tmp_path):
    file = tmp_path / "soknad.md"
    file.write_text("# Søknad\n\nVi vil låne to telt.\n")
    shown = json.loads(run("paragraphs", file, "--json"))
    assert [(each["address"], each["text"]) for each in shown] == [(None, "Søknad"), (None, "Vi vil låne to telt.")]
