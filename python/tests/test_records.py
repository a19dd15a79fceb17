import gzip
import io
import pickle

import pytest
from support import random_game

from aleator import Game, Record, read_records

THREE = "1. e4 {[%roll 51]} 1-0\n\n1.(QR)e4 *\n\n1.(2)Qc3 0-1\n"


def test_a_record_survives_each_format(variant):
    record = Record(random_game(variant, turns=40), {"White": "Ann"})
    for text in (record.pgn(), record.spanton(), record.json()):
        read = Record.parse(text)
        assert read.game == record.game and read.tags["White"] == "Ann"


def test_games_of_all_kinds_survive_a_pickle(root):
    names = ["records/sample.pgn", "records/blog.txt", "diced-first-game.txt"]
    records = [record for name in names for record in read_records(root / "tests/data" / name)]
    # A skip that was overlooked, a roll that was forgotten, and a resignation.
    records += map(Record.parse, ["1.(PP)e4 (QP)e5 1-0", "1.(QP)e4 (?)e5 *"])
    assert [turn.roll for turn in records[-1].game.history()] == ["51", "?"]
    for record in records:
        again = pickle.loads(pickle.dumps(record))
        assert again == record and again.pgn() == record.pgn()
        replayed = record.game.copy()
        for turn in [replayed.undo() for _ in record.game.history()][::-1]:
            replayed.play(pickle.loads(pickle.dumps(turn)))
        assert replayed.fen == record.game.fen


def test_comments_stay_with_their_moves_when_a_record_is_changed():
    record = Record.parse("1. e4 {[%roll 51] Bold.} e5 {[%roll 51] Bolder.} (1... d5) *")
    record.tags["Event"] = "Club night"
    record.game.play("21:Nf3")
    assert all(part in record.pgn() for part in ["Club night", "Bold.", "Bolder.", "d5", "Nf3"])
    record.game.undo(), record.game.undo()
    record.game.play("21:Nf6")
    assert "Bold." in record.pgn() and "Bolder." not in record.pgn()


def test_a_file_may_be_a_path_or_open(folder):
    games = [random_game("diced", seed) for seed in range(3)]
    text = "".join(game.pgn(White="Zoë") for game in games)
    (folder / "a.pgn").write_text(text, "utf-16", newline="\r\n")
    with gzip.open("a.gz", "wt", encoding="utf-8") as file:
        file.write(text)
    with gzip.open("a.gz") as packed:
        for source in ("a.pgn", folder / "a.pgn", packed, io.StringIO(text)):
            read = [(record.game, record.tags["White"]) for record in read_records(source)]
            assert read == [(game, "Zoë") for game in games]


def test_a_bad_game_is_named_and_can_be_passed_over(folder):
    (folder / "a.pgn").write_text(THREE)
    with pytest.raises(ValueError, match=r"a\.pgn: game 2: line 3"):
        list(read_records("a.pgn"))
    with pytest.warns(UserWarning, match="game 2"):
        assert [r.game.result for r in read_records("a.pgn", skip_bad=True)] == ["1-0", "0-1"]


def test_what_is_no_record_is_refused():
    assert list(read_records(io.StringIO("\n"))) == []
    with pytest.raises(FileNotFoundError):
        list(read_records("absent.pgn"))
    with gzip.open(io.BytesIO(b"1. e4 *")) as damaged, pytest.raises(gzip.BadGzipFile):
        list(read_records(damaged))
    for text, cause in [("", "no game"), ("Dear Ann,", "no game"), ("1.(QP)e4 *\n\n" * 2, "more")]:
        with pytest.raises(ValueError, match=cause):
            Record.parse(text)
    with pytest.raises(ValueError, match="skip"):
        Record.parse("1.(PP)e4 (QP)e5 *", strict=True)
    with pytest.raises(ValueError, match="limit"):
        Record(Game("diced"), {f"Tag{n}": "x" for n in range(600)}).pgn()
