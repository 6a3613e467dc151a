"""All that the code's facts say of a function. What cannot be followed or is secret goes unsaid."""

import re
from pathlib import Path

import pytest

from codegloss.prose.types import Origin, Part
from prose.writing import prose

BLOCKS = Path(__file__).with_name("cases.txt").read_text("utf-8")
CASES = re.findall(r"(?ms)^=== (\w+)\n(.*?)\n---\n(.*?)(?=^===|\Z)", BLOCKS)


@pytest.mark.parametrize(("language", "text", "expected"), CASES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_facts(language, text, expected, newline):
    written = prose(language, text.replace("\n", newline))
    facts = [one for one in written.sentences if one.origin is Origin.CODE and one.tells]
    is_repeated = written.summary.lower() == f"returns {written.returns.lower()}"
    said = [one.text for one in facts if not (is_repeated and one.part is Part.SUMMARY)]
    assert said == expected.strip().splitlines()
