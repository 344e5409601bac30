import pytest

from ...kit.witnesses import WITNESSES, assert_no_proof_calls_it_lost


@pytest.mark.parametrize("game", WITNESSES.values(), ids=WITNESSES)
def test_no_proof_calls_a_witness_lost(game):
    assert_no_proof_calls_it_lost(game)
