import json
import sys
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from banks import ledger, triggers
from banks.models import Account, Reason, Transfer
from games.lifecycle.closing import close_now
from games.models import Hand, Seat, Table
from gorbclub.ops.verification import with_names
from tests.support.club import (
    casual_table,
    drop_ledger_triggers,
    members,
    play_hand,
    play_out,
    play_to_the_end,
    table_of,
    tournament_of,
)
from tests.support.effort import effort_of
from tournaments.models import Entry, Placing

pytestmark = pytest.mark.usefixtures("committing")


@pytest.mark.parametrize(
    ("tamper", "found"),
    [
        (lambda: Account.objects.filter(kind="wallet").update(balance=F("balance") + 1), "holds"),
        (lambda: Transfer.objects.filter(posting__reason="prize").update(amount=1), "adds up"),
        (lambda: Transfer.objects.filter(posting__reason="buy_in").delete(), "no transfers"),
        (lambda: Hand.objects.update(result={"status": "finished"}), "stored result"),
        (lambda: Hand.objects.update(ante=9), "postings differ"),
        (lambda: Hand.objects.filter(number=2).update(stacks=[700, 300]), "other stacks"),
        (lambda: Hand.objects.update(log=[["6S", "player", 1, 1, ""]]), "cannot be replayed"),
        (lambda: Entry.objects.update(prize=1), "prizes"),
        (lambda: Entry.objects.update(paid=F("paid") + 1), "buy-ins"),
        (lambda: Hand.objects.all().delete(), "belongs to no hand"),
        (lambda: Seat.objects.update(final_stack=99_999), "final stack"),
        (lambda: Seat.objects.update(place=2), "places do not follow"),
        (lambda: Seat.objects.update(tricks=0), "tricks credited"),
        (lambda: Placing.objects.update(place=2), "differs from its table"),
    ],
)
def test_verify_catches_a_tampered_row(clock, capsys, tamper, found):
    play_to_the_end(tournament_of(members(2), round_count=1), clock)
    call_command("verify")
    assert "All agree" in capsys.readouterr().out
    drop_ledger_triggers()
    tamper()
    triggers.install()
    with pytest.raises(CommandError, match="do not agree"):
        call_command("verify")
    assert found in capsys.readouterr().out


def test_verify_notices_a_mint_whose_closed_table_did_not_give_everything_back(capsys):
    people = members(6)
    closed, playing = table_of(people[:2]), table_of(people[2:4])
    casual_table(people[4:])  # which has no mint
    close_now(closed.pk)
    call_command("verify")
    ledger.post("stray", Reason.STACKS, [ledger.Line(closed.mint_id, playing.mint_id, 3)])
    with pytest.raises(CommandError):
        call_command("verify")
    mint = f"account {closed.mint_id} (the mint at {closed.get_absolute_url()})"
    assert f"{mint} serves no open table, but stands at -3" in capsys.readouterr().out


def test_verify_says_whose_account_is_wrong(clock, capsys):
    anna, boris = members(2)
    cup, table = tournament_of([anna, boris]), table_of([anna, boris])
    seat, at = table.seats.get(player=anna.player), table.get_absolute_url()
    Account.objects.update(balance=F("balance") + 7)
    with pytest.raises(CommandError, match=r"backups\.md"):
        call_command("verify")
    said = capsys.readouterr().out
    assert f"account {anna.player.wallet_id} (the wallet of {anna}) holds" in said
    assert f"account {cup.pool_id} (the pool of {cup}) holds" in said
    assert f"account {seat.stack_id} (the stack of {anna} at {at}) holds" in said
    assert f"account {table.bank_id} (the bank at {at}) holds" in said
    assert f"account {table.mint_id} (the mint at {at}) holds" in said
    assert "(the mint of club chips) holds" in said
    for mention, name in {
        f"table {table.pk}": at,
        f"tournament {cup.pk}": cup,
        f"player {anna.player_id}": anna,
        f"entry {cup.entries.get(player=anna.player).pk}": f"{anna} in {cup.name}",
    }.items():
        assert with_names(f"{mention}: wrong") == f"{mention} ({name}): wrong"
    assert with_names("season 999, account 99999") == "season 999, account 99999"


def test_only_finished_hands_that_may_be_shown_are_exported_oldest_first(clock, capsys):
    people = members(2)
    late, early, held_back, _in_play = (table_of(people, ante=ante) for ante in (1, 2, 3, 4))
    Table.objects.filter(pk=held_back.pk).update(shown_up_to=0)
    for table in (early, held_back, late):
        clock.shift(1)
        play_hand(table)
    call_command("export_hands")
    assert [json.loads(line)["ante"] for line in capsys.readouterr().out.splitlines()] == [2, 1]


def test_reading_a_longer_history_takes_no_more_queries_until_a_batch_is_full(clock):
    people, counts = members(2), set()
    for _ in range(3):
        play_out(table_of(people, deal_series=""), clock)
        jobs = partial(call_command, "verify"), partial(call_command, "export_hands")
        counts.add(tuple(len(effort_of(job).queries) for job in jobs))
    assert len(counts) == 1


@pytest.mark.parametrize(
    ("command", "bar", "printed"),
    [("verify", "Replaying tables", "All agree"), ("export_hands", "Exporting", '{"format"')],
)
def test_a_terminal_gets_a_bar_and_a_file_gets_only_the_output(
    capsys, monkeypatch, command, bar, printed
):
    play_hand(table_of(members(2)))
    call_command(command)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    call_command(command)
    out, err = capsys.readouterr()
    assert bar in err
    assert "100%" in err
    assert out.startswith(printed)
    assert out.count("\n") == 1
