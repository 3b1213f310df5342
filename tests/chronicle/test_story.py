from bot.chronicle.story import retell
from bot.chronicle.story_items import Aside, Beat, Note
from rules.actions.characters import CreateCharacter, Retire
from rules.actions.crossing_off import Pledge, SplitNemesis
from rules.actions.deaths_door import AcceptDeath
from rules.actions.erasure import erased
from rules.actions.importing import Claim
from rules.actions.mistakes import Adjust
from rules.actions.monologues import EndMonologue, TakeDie
from rules.actions.narration import Narrate
from rules.actions.nemeses import AddNemesis, CallNemesis, DefeatNemesis, EditNemesis, LetEscape
from rules.actions.seats import EndGame
from rules.actions.sessions import EndSession
from rules.actions.story import AddPost
from rules.actions.traits import AddTrait, LowerTrait, RaiseTrait, RenameTrait
from tests.chronicle.tables import ANA, BO, CY, GM, Table
from tests.rules.sitting import DAWN


def since_entering(table):
    return [h for session in retell(table.entries) for h in session.items][3:]


def sentences(table):
    return [h.sentence for h in since_entering(table) if not isinstance(h, Beat)]


def moved(happening):
    return [(move.who.name.text, move.before, move.after) for move in happening.moves]


def test_a_conflict_keeps_its_stakes_dice_and_latest_narration():
    table = Table()
    table.roll(
        ANA, (3, 1, 4, 5, 6, 2), want="Cross", avoid="Fall", trait="Knows", gamble=2, bargain="Wet"
    )
    table.do(ANA, Narrate(text="First try"))
    table.do(ANA, Narrate(text="She crosses."))
    [scene] = since_entering(table)
    roll = scene.roll
    assert (roll.outcome, roll.want.text, roll.avoid.text) == ("victory", "Cross", "Fall")
    assert [bargain.text for bargain in roll.bargains] == ["Wet"]
    assert [handful.source for handful in roll.handfuls] == ["trait", "story", "story", "gamble"]
    assert moved(scene) == [("Ilvane", 8, 6)]
    assert (scene.narration.text, scene.narrator, scene.turn) == ("She crosses.", ANA, None)


def test_it_takes_two_objections_to_cut_a_monologue_short():
    table = Table()
    result = table.roll(ANA, (1,))
    table.do(BO, EndMonologue(result=result))
    assert since_entering(table)[0].turn is None
    table.do(CY, EndMonologue(result=result))
    assert since_entering(table)[0].turn == "cut_short"


def test_a_traded_monologue_shows_its_die():
    table = Table("pool")
    table.do(ANA, TakeDie(result=table.roll(ANA, (1,), gamble=2)))
    table.do(GM, Narrate(text="It works."))
    [scene] = since_entering(table)
    assert (scene.turn, scene.narrator, moved(scene)) == ("traded", GM, [("Ilvane", 5, 6)])


def test_a_death_follows_its_deadly_failure_and_final_roll():
    table = Table()
    table.final_roll(ANA, table.open_door(ANA), {ANA: 4, BO: 3})
    table.do(ANA, Narrate(text="Last words"))
    failure, final, death = since_entering(table)
    assert (failure.turn, failure.roll.facts.is_final) == ("deadly", False)
    assert (final.roll.outcome, final.roll.facts.is_final, final.narrator) == ("dies", True, ANA)
    assert moved(final) == [("Ilvane", 9, 5), ("Torhal", 10, 7)]
    assert (death.kind, death.sentence) == ("died", "Ilvane is dead.")


def test_an_accepted_death_has_no_dice():
    table = Table()
    table.do(BO, AcceptDeath(door=table.open_door(BO)))
    assert since_entering(table)[1].roll.faces == []


def test_a_note_is_replaced_where_it_stood():
    table = Table()
    table.do(BO, AddPost(key="a", posted_at=DAWN, text="Draft"))
    table.roll(ANA)
    table.do(BO, AddPost(key="a", posted_at=DAWN, text="Snow\nfell."))
    note, _ = since_entering(table)
    assert isinstance(note, Note)
    assert (note.prose.by, note.prose.text) == (BO, "Snow\nfell.")


def test_sentences_for_characters_and_traits():
    table = Table()
    table.do(ANA, AddTrait(name="Grief", bonus=1))
    table.do(ANA, RaiseTrait(trait="Grief", bonus=2))
    table.do(ANA, RenameTrait(trait="Grief", to="Calm"))
    table.do(ANA, LowerTrait(trait="Calm", bonus=1))
    table.do(ANA, LowerTrait(trait="Calm", bonus=0))
    table.do(BO, Adjust(to=3, reason="Miscounted"))
    table.do(CY, Retire())
    table.do(CY, CreateCharacter(name="Only a draft"))
    table.do(CY, Retire())
    table.roll(ANA)
    table.do(ANA, EndSession())
    table.do(ANA, EndGame())
    assert sentences(table) == [
        "Ilvane gains the Trait “Grief” at +1.",
        "Ilvane raises “Grief” from +1 to +2.",
        "Ilvane rewords “Grief” as “Calm”.",
        "Ilvane lowers “Calm” from +2 to +1.",
        "Ilvane gives up the Trait “Calm”.",
        "Torhal’s Pool is adjusted from 10 to 3: “Miscounted”.",
        "Senneth leaves the story alive.",
        "Ilvane and Torhal are topped up to 9 dice for the next session.",
        "Here the story ends.",
    ]
    assert moved(since_entering(table)[0]) == [("Ilvane", 8, 6)]


def test_sentences_for_nemeses():
    table = Table()
    table.do(ANA, AddNemesis(name="Rust"))
    table.do(BO, AddNemesis(name="Moth"))
    table.do(ANA, CallNemesis(nemesis="Rust", second="Moth"))
    table.do(ANA, LetEscape(nemesis="Moth"))
    table.do(ANA, DefeatNemesis(nemesis="Rust"))
    table.do(ANA, EditNemesis(nemesis="Rust", name="Rot"))
    table.do(ANA, Pledge(nemesis="Rot", dice=1))
    table.do(BO, Pledge(nemesis="Rot", dice=1))
    table.do(ANA, SplitNemesis(nemesis="Rot", first="Mould", first_bonus=1, second="Damp"))
    assert [(aside.sentence, moved(aside)) for aside in since_entering(table)[2:-1]] == [
        ("Rust appears, at +1.", [("Ilvane", 8, 9)]),
        ("Moth appears, at +1, in league with Rust.", [("Torhal", 10, 11)]),
        ("Moth escapes.", []),
        ("Rust is defeated by Ilvane, and will return at +2.", []),
        ("Rust is now known as Rot.", []),
        (
            "Rot is crossed off for good, at a cost of 2 dice.",
            [("Ilvane", 9, 8), ("Torhal", 11, 10)],
        ),
        ("Mould rises as heir to Rot, at +1.", []),
    ]


def test_what_was_undone_never_happened():
    table = Table()
    table.roll(ANA, (1,), gamble=5)
    before = retell(table.entries)
    table.do(ANA, EndSession())
    table.do(ANA, AddTrait(name="Grief"))
    assert [session.ended for session in retell(table.entries)] == [True, False]
    table.undo()
    table.undo()
    assert retell(table.entries) == before


def test_a_session_can_be_retold_alone():
    table = Table()
    table.do(ANA, AddNemesis(name="Rust"))
    table.roll(ANA)
    table.do(ANA, EndSession())
    table.do(ANA, CallNemesis(nemesis="Rust"))
    table.roll(BO, (1,))
    assert [retell(table.session(number))[0] for number in (1, 2)] == retell(table.entries)


def test_an_import_is_marked():
    table = Table()
    table.move_house(7, "Dee")
    table.do(7, Claim(former=ANA, player_name="Dee"))
    assert [aside.kind for aside in since_entering(table)] == ["imported", "claimed"]


def test_a_narration_of_an_unknown_roll_is_passed_over():
    table = Table()
    table.roll(ANA, (1,))
    table.do(ANA, Narrate(text="Of what?"))
    assert retell(table.entries[-1:]) == retell([]) == []


def test_an_erased_name_says_so():
    [session] = retell([erased(entry, {ANA}) for entry in Table().entries])
    assert isinstance(session.items[0], Aside)
    assert session.items[0].sentence == "(erased name) enters the story."
