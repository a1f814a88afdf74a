import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.rules.proof import deck_seed, mix_of
from tests.support.fair_deals import PAGE, VECTOR, block, forgeries, with_proof

PROOF = VECTOR["proof"]


@pytest.fixture
def check(tmp_path):
    """The command's exit status and verdicts. These tests may not touch a database."""

    def check(*records, encoding="utf-8"):
        lines = [each if isinstance(each, str) else json.dumps(each) for each in records]
        (tmp_path / "hands").write_text("\r\n".join(lines), encoding)
        out, status = io.StringIO(), 0
        try:
            call_command("check_deals", tmp_path / "hands", stdout=out, stderr=io.StringIO())
        except CommandError as error:
            status = error.returncode
        return status, [json.loads(line) for line in out.getvalue().splitlines()]

    return check


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_vector_in_the_docs_is_verified(check, encoding):
    verdict = {"status": "verified", "commitment": PROOF["commitment"], "deal": 2}
    assert check(VECTOR, encoding=encoding) == (0, [{"line": 1, **verdict, "contributions": 2}])


def test_the_steps_and_the_code_in_the_docs_are_true():
    mix = mix_of(PROOF["contributions"])
    assert mix in PAGE
    assert deck_seed(PROOF["server_seed"], mix) in PAGE
    exec(block("python"), printed := {})
    assert printed["is_proved"](VECTOR)
    assert not any(printed["is_proved"](forged) for forged, _ in forgeries(VECTOR))


def test_the_order_of_contributions_and_the_spelling_of_a_number_do_not_count(check):
    assert check(with_proof(contributions=PROOF["contributions"][::-1], deal=2.0))[0] == 0


@pytest.mark.parametrize(("forged", "flaw"), forgeries(VECTOR))
def test_any_change_fails_its_own_line(check, forged, flaw):
    status, [first, second] = check(forged, "", VECTOR)
    assert (status, first["status"], first["code"]) == (1, "failed", flaw)
    assert (second["line"], second["status"]) == (3, "verified")


@pytest.mark.parametrize(
    ("record", "said"),
    [
        ("{", "not JSON"),
        ([], "JSON object"),
        (VECTOR | {"proof": []}, "proof must be"),
        (VECTOR | {"deck": VECTOR["deck"][1:]}, "36 cards"),
        (with_proof(scheme="other"), "scheme"),
        *[(with_proof(deal=odd), "deal must be") for odd in (0, 10**9, 1.5, True, "2", None, [])],
        (with_proof(server_seed=None), "server_seed"),
        (with_proof(commitment="zz" * 32), "commitment"),
        (with_proof(contributions="".join(PROOF["contributions"])), "must be a list"),
        # The same bytes, cut in another place.
        (with_proof(contributions=["".join(PROOF["contributions"])]), "each contribution"),
    ],
)
def test_what_cannot_be_read_is_named(check, record, said):
    status, [verdict] = check(record)
    assert (status, verdict["status"]) == (1, "invalid")
    assert said in verdict["message"]


def test_having_nothing_to_check_is_no_pass(check, tmp_path):
    status, [verdict] = check(VECTOR | {"proof": None})
    assert (status, verdict["status"]) == (1, "unproved")
    assert check() == (1, [])
    with pytest.raises(CommandError, match="Cannot read") as refused:
        call_command("check_deals", tmp_path)
    assert refused.value.returncode == 2
