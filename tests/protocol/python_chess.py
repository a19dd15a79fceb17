"""Drives the engine with python-chess's UCI client, which logs to stderr whatever it dislikes."""

import logging
import sys

import chess
import chess.engine

logging.basicConfig(level=logging.WARNING)

with chess.engine.SimpleEngine.popen_uci(sys.argv[1], timeout=60) as engine:
    engine.configure({"Hash": 16, "Threads": 1, "Move Overhead": 20})
    board = chess.Board()

    lines = engine.analyse(board, chess.engine.Limit(depth=3), multipv=3)
    assert len({line["pv"][0] for line in lines}) == 3

    with engine.analysis(board) as endless:
        assert any(info["depth"] == 3 for info in endless)

    mate = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    for limit in chess.engine.Limit(mate=2), chess.engine.Limit(depth=3):
        assert engine.analyse(mate, limit)["score"].white() == chess.engine.Mate(1)

    mate.push_uci("a1a8")
    assert engine.analyse(mate, chess.engine.Limit(depth=3))["score"].is_mate()

    clock = chess.engine.Limit(white_clock=0.3, black_clock=0.3, white_inc=0.01, black_inc=0.01)
    while not board.is_game_over():
        played = engine.play(board, clock, info=chess.engine.INFO_ALL, ponder=board.ply() < 20)
        assert played.info["pv"][0] == played.move
        board.push(played.move)
    print(board.result())
