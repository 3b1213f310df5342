import pytest

from bot.lore.knights import knights
from rules.actions.nemeses import AddNemesis
from rules.model.names import fold
from rules.model.rulesets import ADVISED_POOL, RULE_SETS
from tests.chronicle.tables import ANA, Table

each_knight = pytest.mark.parametrize("knight", knights(), ids=lambda knight: knight.name)


def test_ten_knights_can_share_a_table():
    assert len({fold(knight.name) for knight in knights()}) == len(knights()) == 10
    assert len({fold(knight.nemesis) for knight in knights()}) == 10


@each_knight
def test_a_knight_fits_a_menu(knight):
    assert len(knight.epithet) <= 60
    assert len(knight.story.split()) <= 50
    assert len(knight.traits) in (3, 4)
    assert all(len(name) <= 40 for name, _ in knight.traits)


@each_knight
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_knight_enters_play_with_dice_to_gamble(knight, rules):
    table = Table(rules, seated=False)
    table.enter(ANA, knight.name, knight.story, knight.traits)
    assert table.game.character_of(ANA).pool >= (ADVISED_POOL if rules == "questing-beast" else 5)
    if table.game.ruleset.has_nemeses:
        table.do(ANA, AddNemesis(name=knight.nemesis, about=knight.nemesis_about))
