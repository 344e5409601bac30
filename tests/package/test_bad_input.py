import json
import math
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorpion import NotationError, ScorpionError, data
from scorpion._values._checks import quoted

from ..kit.readers import READERS, check

PIECES = [
    "",
    "\n",
    " ",
    ":",
    "-",
    "<",
    ">",
    "??",
    "<??>",
    "0",
    "-1",
    "9" * 30,
    "KH",
    "null",
    "[",
    "²",
    "İ",
    "\0",
    "\ud800",
]


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 8))
        patch = draw(st.sampled_from([*PIECES, text[start:end] * 2]) | st.text(max_size=3))
        text = text[:start] + patch + text[end:]
    return text


@pytest.mark.parametrize("name", READERS)
def test_the_sample_is_valid_and_no_truncation_of_it_crashes(name):
    sample = READERS[name][2]
    assert check(name, sample)
    for length in range(len(sample)):
        check(name, sample[:length])


@pytest.mark.parametrize("name", READERS)
@given(drawn=st.data())
def test_any_text_gives_a_value_that_round_trips_or_a_scorpion_error(name, drawn):
    check(name, drawn.draw(damaged(READERS[name][2]) | st.text()))


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["cell", "column"]), inner)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("name", "read"), [("view data", data.view_from_data), ("event data", data.event_from_data)]
)
@given(junk=json_values)
def test_any_json_in_any_field_gives_a_value_or_a_scorpion_error(name, read, junk):
    parse, _, sample = READERS[name]
    valid = data.to_data(parse(sample))
    for key in valid:
        for replacement in (junk, [junk], [[junk]]):
            try:
                value = read(valid | {key: replacement})
            except ScorpionError:
                continue
            assert read(data.to_data(value)) == value


@pytest.mark.parametrize("name", ["survey", "arena"])
@pytest.mark.parametrize(
    "junk",
    [None, True, -1, 10**400, math.inf, math.nan, "", "\ud800", "tail tail", [], {}],
    ids=quoted,
)
def test_any_json_in_any_field_of_a_results_file_gives_a_value_or_a_scorpion_error(name, junk):
    lines = [json.loads(line) for line in READERS[name][2].splitlines()[:2]]
    for at, fields in enumerate(lines):
        for key in fields:
            changed = [*lines[:at], fields | {key: junk}, *lines[at + 1 :]]
            is_read = check(name, "".join(json.dumps(line) + "\n" for line in changed))
            assert not (is_read and key in ("rules", "number", "verdict", "finished_runs"))


@pytest.mark.parametrize("name", ["survey", "arena", "page record"])
def test_a_file_of_deeply_nested_json_is_refused(name):
    with pytest.raises(NotationError):
        READERS[name][0]("[" * 100_000 + "\n")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_huge_and_deeply_nested_input_is_refused_under_a_cap_on_memory_and_time():
    subprocess.run(
        [sys.executable, "-m", "tools.stress.huge_input", "100000"],
        cwd=Path(__file__).parents[2],
        check=True,
    )
