"""Whatever text a file holds, its reader gives sound blocks or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lynus.documents import data, html, mail, markdown, sheets, text
from lynus.refusal import Refusal

PIECES = [*'\n\r\t :;,|"{}-§5\xad', "Navn", "1.", "a)", "[x]", "....", "ord " * 9, "<td>", "<table>", "<li>", "<input>"]


@pytest.mark.parametrize("read", [text.read, markdown.read, html.read, mail.read, sheets.read_csv, data.read_json])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=20))
def test_no_block_is_empty_and_each_label_opens_its_text(read, pieces):
    with suppress(Refusal):
        for block in read("".join(pieces).encode()).blocks:
            assert block.text.strip()
            assert not block.label or block.text.startswith(f"{block.label}: ")
