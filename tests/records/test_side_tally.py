"""A count per pocket beside the spins, whichever of the two is longer."""

import random

import pytest

import wagerlab


@pytest.mark.parametrize("length", range(35, 44))
def test_no_spin_is_lost_where_the_tally_ends(tmp_path, length):
    pockets = [str(n) for n in random.Random(length).choices(range(37), k=length)]
    rows = ["Number,,Pocket,Hits"]
    for at in range(max(length, 37)):
        tally = f"{at},{pockets.count(str(at))}" if at < 37 else ","
        rows.append(f"{pockets[at] if at < length else ''},,{tally}")
    (tmp_path / "spins.csv").write_text("\n".join(rows))
    assert wagerlab.spins(tmp_path / "spins.csv").to_dict()["spins"] == pockets
