"""`pro` in 16 bits against `pro` in 32, on far more holes than the engine could replay."""

from random import Random

import numpy as np
import pytest

from golfwidget.kernel.compiled.play import NARROW, WIDE
from golfwidget.kernel.rule_data import form_of
from golfwidget.kernel.setup import Setup, option_records
from tests.strategies import random_rules


@pytest.mark.parametrize("case", range(25))
def test_the_narrow_form_plays_as_the_wide_one_does(case):
    random = Random(f"narrow {case}")
    rules = random_rules(random)
    while form_of(rules, with_pro=True) is not NARROW:
        rules = random_rules(random)
    setup = Setup(rules, ["pro"] * rules.players, case)
    setup.begin_fresh(0)
    narrow = setup.play(option_records(rules, [None]), range(1024))
    setup.form = WIDE
    assert np.array_equal(setup.play(option_records(rules, [None]), range(1024)), narrow)
