"""A form system's JSON or XML gives one labelled value for each answer, and reaches nothing else."""

import base64
import json

import pytest

from lynus.documents.data import read_json, read_xml
from lynus.refusal import Refusal


def texts(reading):
    return [block.text for block in reading.blocks]


def test_keys_become_words_and_values_are_written_the_norwegian_way():
    export = b'{"data": {"lag": {"antallUnder20": 7}, "areal_kvm": 12.500, "harBaat": false, "merknad": null}}'
    assert texts(read_json(export)) == ["Lag – Antall under 20: 7", "Areal kvm: 12,500", "Har baat: Nei", "Merknad: "]


@pytest.mark.parametrize(
    ("read", "export"),
    [
        (read_json, '{"felter": [{"id": "f1", "label": "Hvor mange?", "value": 7}]}'),
        (read_xml, '<skjema><felt navn="Hvor mange?">7</felt></skjema>'),
        (read_xml, "<s xmlns='urn:x'><felt><ledetekst>Hvor mange?</ledetekst><svar>7</svar></felt></s>"),
    ],
)
def test_a_question_labels_its_answer(read, export):
    assert texts(read(export.encode())) == ["Hvor mange?: 7"]


def test_repeated_entries_are_told_apart():
    expected = ["Barn 1 – Alder: 4", "Barn 2 – Alder: 9"]
    assert texts(read_json(b'{"barn": [{"alder": 4}, {"alder": 9}]}')) == expected
    assert texts(read_xml(b"<s><barn><alder>4</alder></barn><barn><alder>9</alder></barn></s>")) == expected


def test_a_file_in_the_export_is_an_attachment():
    content = bytes(range(256))
    export = {"filnavn": "kart.pdf", "innhold": base64.b64encode(content).decode()}
    assert read_json(json.dumps(export).encode()).parts == (("kart.pdf", content),)


def test_an_entity_reaches_no_file(tmp_path):
    (secret := tmp_path / "secret").write_text("hemmelig")
    with pytest.raises(Refusal, match="entiteter"):
        read_xml(f'<!DOCTYPE s [<!ENTITY e SYSTEM "{secret.as_uri()}">]><s><a>&e;</a></s>'.encode())


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(Refusal):
        read_xml(f'<!DOCTYPE s [<!ENTITY e0 "ha">{entities}]><s a="&e9;"/>'.encode())


@pytest.mark.parametrize(
    ("read", "export", "cause"),
    [(read_json, b'{\n"a": ', "linje 2"), (read_xml, b"<a>\n<b></a>", "linje 2"), (read_json, b"[" * 9999, "nivåer")],
)
def test_a_broken_export_is_refused_with_its_cause(read, export, cause):
    with pytest.raises(Refusal, match=cause):
        read(export)
