"""The rules of 10 000, as immutable values. It uses no Django, clock, randomness or I/O.

Each layer wraps the one before: `Rules` (the settings), `Turn` (one player's throws), `Position`
(the totals between turns), `Game` (all the turns) and `History` (the log, with undo).

    history = History.start(Rules(), [Seat("Åsa"), Seat("Bo")])
    history = history.enter(Play(read_steps("111246>111 bank")))
    history.game.position.sides[0].total  # 1000

static/js/engine/ is the same engine in JavaScript, and tests/phone/test_twin.py compares the two.
"""
