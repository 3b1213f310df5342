from tests.rules.games import random_game


def test_a_seed_gives_the_same_game_of_the_length_asked_for():
    game, journal = random_game(1, steps=60, nasty_text=True)
    assert (game, journal) == random_game(1, steps=60, nasty_text=True)
    assert [entry.step for entry in journal] == list(range(1, 61))
    assert game != random_game(2, steps=60, nasty_text=True)[0]
