import copy
import json
import pickle
import random
import subprocess
from xml.etree import ElementTree

import pytest
from support import random_game

from aleator import Dice, Game, Turn

COPIES = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing, 0))]


def test_a_turn_foretells_its_position_and_undo_takes_it_back(variant):
    game, dice, chooser, played = Game(variant), Dice(2), random.Random(2), []
    while game.result == "*":
        roll = dice.roll(game)
        assert roll in game.rolls() and sum(game.rolls().values()) == pytest.approx(1)
        turn = chooser.choice(game.turns(roll))
        assert (turn.roll, turn.side) == (roll, game.side)
        assert Turn(game, roll, turn.san).moves == turn.moves
        played.append((game.fen, turn))
        men = len(game.pieces())
        game.play(turn)
        assert game.fen == turn.fen
        assert turn.result == game.result or game.reason == "repetition"
        assert men - len(game.pieces()) == len(turn.captures) - ("@" in turn.san)
    assert (game.rolls(), game.turns(roll), game.moves(roll)) == ({}, [], [])
    assert game.points("white") + game.points("black") == 1
    assert game.history() == [turn for _, turn in played]
    for fen, turn in reversed(played):
        assert (game.undo(), game.fen, game.result, game.reason) == (turn, fen, "*", None)
    with pytest.raises(IndexError, match="no turn"):
        game.undo()


def test_the_program_reads_a_game_as_it_was_played(variant, program):
    game = random_game(variant)
    command = [program, "convert", "-", "--to", "json"]
    read = json.loads(subprocess.check_output(command, input=game.pgn(White="Zoë").encode()))
    assert (read["fen"], read["result"], read["reason"]) == (game.fen, game.result, game.reason)
    assert read["tags"]["White"] == "Zoë"


def test_a_seed_gives_the_dice_of_the_protocol():
    game, dice = Game("diced"), Dice(seed=1)
    assert [dice.roll(game), dice.roll(game)] == ["54", "51"]
    unseeded = Dice()
    again = Dice(unseeded.seed)
    assert all(unseeded.roll(game) == again.roll(game) for _ in range(20))
    assert Dice().seed != unseeded.seed


def test_turns_are_distinct_and_equal_in_any_order():
    game = Game("threedice")
    assert game.rolls()["531"] == 6 / 216
    turns = game.turns("211")
    assert len({turn.fen for turn in turns}) == len(set(turns)) == len(turns) > 100
    first, second = Turn(game, 211, "e4 d4 Nf3"), Turn(game, "NPP", "Nf3 d2d4 e4")
    assert first == second and hash(first) == hash(second) and second in turns
    assert first != Turn(game, 211, "e4 d4 Nc3") and first != "e4 d4 Nf3"
    [nothing] = game.turns(654)
    assert (nothing.moves, nothing.san) == ([], "--")


def test_a_turn_can_be_played_in_parts():
    game, dice = Game("threedice"), Dice(1)
    game.play("531:e4")
    assert (game.dice_left, game.rolls(), dice.roll(game)) == ("53", {"53": 1.0}, "53")
    assert "f1c4" in game.moves("53")
    begun = game.copy()
    game.play(game.turns("53")[0])
    assert (game.side, game.dice_left) == ("black", None)
    restored = pickle.loads(pickle.dumps(game))
    for each in (game, restored):
        assert len(each.undo().moves) == 2 and each == begun


def test_rolls_that_are_thrown_again_can_be_left_out():
    game = Game("onedie")
    assert len(game.rolls()) == 6 and game.rolls(void=False) == {"1": 0.5, "2": 0.5}
    assert Game("diced").rolls(void=False) == Game("diced").rolls()


@pytest.mark.parametrize("duplicate", COPIES)
def test_copies_go_their_own_way(variant, duplicate, folder):
    game, finished = random_game(variant, turns=6), random_game(variant)
    (folder / "house.toml").unlink()
    dice = Dice(5)
    turn = game.turns(dice.roll(game))[-1]
    other, other_dice, other_turn = map(duplicate, (game, dice, turn))
    assert other == game and other_turn == turn and duplicate(finished) == finished
    assert all(dice.roll(game) == other_dice.roll(game) for _ in range(20))
    other.play(other_turn)
    assert other != game and other.fen == turn.fen and other.history()[:-1] == game.history()


def test_a_pickle_remembers_repetitions():
    game = Game("chess")
    game.play("Nf3 Nf6 Ng1 Ng8 " * 3)
    game = pickle.loads(pickle.dumps(game))
    game.play("Nf3 Nf6 Ng1 Ng8")
    assert game.reason == "repetition"


def test_a_game_shows_itself():
    game = Game("diced", fen="4k3/8/8/8/8/8/8/R3K3 w")
    assert game.pieces() == {"a1": "R", "e1": "K", "e8": "k"}
    assert repr(game) == "<aleator.Game diced 4k3/8/8/8/8/8/8/R3K3 w - - 0 1>"
    assert "1 | R . . . K . . . |" in str(game) and str(game).endswith("White to play")
    assert repr(Turn(game, "RP", "a1a8")) == "<aleator.Turn (41) Ra8+>"
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert len({game.svg(), game.svg("41"), game.svg(side="black")}) == 3


def test_guessed_reserves_are_warned_of():
    with pytest.warns(UserWarning, match="reserves"):
        Game("sixspells", "4k3/8/8/8/8/8/8/R3K3 w")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda game: Game("backgammon"), ValueError, "unknown variant 'backgammon'"),
        (lambda game: Game("absent.toml"), FileNotFoundError, "absent.toml"),
        (lambda game: Game("diced", "8/8 w"), ValueError, "FEN '8/8 w'"),
        (lambda game: Game(3), TypeError, "int"),
        (lambda game: Dice(-1), ValueError, "seed"),
        (lambda game: Dice().roll("diced"), TypeError, "Game"),
        (lambda game: game.turns("51"), ValueError, "three dice"),
        (lambda game: game.turns(None), TypeError, "a roll must be"),
        (lambda game: game.points("red"), ValueError, "'white' or 'black'"),
        (lambda game: game.play("531:e4 Bc4 Qh5 111:e4"), ValueError, "'111:e4'"),
        (lambda game: game.play("e4"), ValueError, "has no roll"),
        (lambda game: game.play(" "), ValueError, "nothing to play"),
        (lambda game: game.play(None), TypeError, "NoneType"),
        (lambda game: game.play(Game("diced").turns(51)[0]), ValueError, "another position"),
        (lambda game: Turn(game, 531, "e4 Bc4"), ValueError, "still to play"),
        (lambda game: Turn(game, 531, "e4 Bc4 Qh5 a3"), ValueError, "turn is over"),
        (lambda game: Turn(game, 531, "--"), ValueError, "may not pass"),
        (lambda game: random_game("diced").play("51:e4"), ValueError, "game is over"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(call, error, cause):
    game = Game("threedice")
    with pytest.raises(error, match=cause):
        call(game)
    assert game == Game("threedice")


def test_a_bad_file_is_refused_with_its_line(folder):
    (folder / "bad.toml").write_text('base = "diced"\ndice = 7\n')
    with pytest.raises(ValueError, match=r"bad\.toml.*line 2"):
        Game(folder / "bad.toml")
