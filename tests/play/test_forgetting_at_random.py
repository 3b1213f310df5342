"""Several authors write, edit and adopt at random, between backups and restores.

Each word that anybody types is a mark of its own, so it is known whose it is wherever it turns up.
"""

import itertools
import random
import re
from collections import defaultdict

import pytest

from tests.evening import verb
from tests.play.test_own_words import back_up, exported, imported, restore
from tests.play.test_privacy import forget, stored_bytes

MARK = re.compile(r"(?i)zq[a-d]\d+z")


class Authors:
    def __init__(self, evening, rng):
        self.evening, self.rng = evening, rng
        self.numbers = itertools.count()
        self.people = [evening.person(f"zq{letter}0z", manager=True) for letter in "abcd"]
        self.backups, self.questions = [], 0

    def word(self, person):
        return f"{person.actor.name[:3]}{next(self.numbers) + 1}z"

    async def sit_down(self):
        self.channels = [self.evening.channel, await self.evening.new_channel("south")]
        for channel, people in zip(self.channels, (self.people[:3], self.people[2:]), strict=True):
            await people[0].at(channel).run("start", name=self.word(people[0]))
            await people[0].at(channel).run("game settings", gallery=True)
            for person in people:
                await self.create(person.at(channel))
        self.seats = [p.at(self.channels[0]) for p in self.people[:3]]
        self.seats += [p.at(self.channels[1]) for p in self.people[2:]]
        self.lobby = await self.evening.new_channel("lobby")
        await self.organise(self.seats[2], self.seats[1])

    async def create(self, person):
        traits = "\n".join(f"{self.word(person)} +1" for _ in range(3))
        await person.create(self.word(person), traits, self.word(person))

    async def fill(self, person, opened):
        """As people do: what the form comes with is added to, and the rest is typed."""
        if not opened.result.modal:
            return
        typed = {
            name: f"{field.get('value') or ''} {self.word(person)}".strip()
            for name, field in opened.form.items()
            if name in ("text", "story", "name", "about", "want", "avoid", "terms", "summary")
        }
        await person.submit(opened, **typed)

    async def nemesis(self, person, command, **options):
        if choices := await person.complete(f"nemesis {command}", "name"):
            name = self.rng.choice(choices)["value"]
            return await person.run(f"nemesis {command}", name=name, **options)
        return await person.run("nemesis add", name=self.word(person), about=self.word(person))

    async def take_a_turn(self):
        person = self.rng.choice(self.seats)
        friend = self.rng.choice([p for p in self.seats if p.channel is person.channel])
        moves = [self.roll, self.edit, self.share, self.write] * 2 + [self.fight, self.pause]
        moves += [self.write_up, self.retire, self.organise]
        await self.rng.choice(moves)(person, friend)

    async def roll(self, person, friend):
        await person.set_pool(4)
        result = await person.roll(self.rng.choice((1, 2)), gamble=1, want=self.word(person))
        await self.fill(friend, await friend.press("Narrate", result))
        await friend.fill_behind("Note", result, text=self.word(friend))

    async def edit(self, person, _friend):
        await person.run("session note")
        cards = self.evening.messages(person.channel, person)[-25:]
        if editable := [(card, control) for card in cards for control in card.custom_ids("Edit")]:
            card, control = self.rng.choice(editable)
            await self.fill(person, await person.press_as_it_was(control, card))

    async def share(self, person, friend):
        await self.nemesis(person, "adopt")
        await self.fill(friend, await self.nemesis(friend, "edit"))

    async def write(self, person, _friend):
        word = self.word(person)
        match self.rng.choice(("post", "note", "sheet", "scene")):
            case "post":
                await person.use_post("Add to chronicle", await person.say(word))
            case "note":
                await person.run("session note", text=word, loose_end=self.rng.random() < 0.5)
            case "sheet":
                await self.fill(person, await person.run("character edit"))
            case "scene":
                await person.run("session scene", title=word)

    async def write_up(self, person, _friend):
        recap = (await person.run("session recap", private=True)).card
        await self.fill(person, await person.press("Write it up", recap))

    async def retire(self, person, _friend):
        await person.run("character retire")
        card = (await person.press("Retire")).public[0]
        await self.create(person)
        for _ in range(self.rng.randint(1, 2)):
            await self.fill(person, await person.press("Epilogue", card))

    async def organise(self, person, friend):
        """Both tables adopt a villain from the lobby, which a friend has described anew."""
        name = self.word(person)
        await person.at(self.lobby).run("nemesis add", name=name, about=self.word(person))
        form = await friend.at(self.lobby).run("nemesis edit", name=name)
        await friend.submit(form, about=self.word(friend))
        for player in (self.seats[0], self.seats[-1]):
            adopted = await player.run("nemesis adopt", name=name)
            assert adopted.public, adopted.text
        return name

    async def call(self, person, name):
        """With any of the answers, if there is a question."""
        answer = await person.run("nemesis call", name=name, text=self.word(person))
        if calls := [label for label in answer.card.buttons if label.startswith("Call at")]:
            self.questions += 1
            await person.press(self.rng.choice(calls), answer.card)

    async def fight(self, person, friend):
        choices = await person.complete("nemesis call", "name")
        await self.call(person, self.rng.choice(choices)["value"])
        await self.nemesis(friend, "defeat", text=self.word(friend))

    async def leave_an_oath_at_the_other_table(self, person):
        """Returns the oath, which the south's encounter is then quoting."""
        villain = await self.organise(person, person)
        await self.call(person, villain)
        await person.run("nemesis defeat", name=villain, text=(oath := self.word(person)))
        south = self.seats[-1].at(await self.evening.thread("Aside", parent=self.channels[1]))
        self.channels.append(south.channel)
        await self.call(south, villain)
        return oath

    async def pause(self, person, _friend):
        self.backups.append(back_up(self.evening, f"{len(self.backups)}.db"))
        if (await person.run("session end")).card.custom_ids(verb("end_session")):
            await person.press(verb("end_session"))
        await self.evening.wait(30)

    async def everything(self):
        """The marks in each place that the friends can read."""
        found = defaultdict(set)
        for reader in (self.seats[0], self.seats[-1]):
            found["export"] |= marks(await exported(reader))
            found["book"] |= marks(await reader.book()) | marks(await reader.book("html"))
        lobby = self.people[0].at(self.lobby)
        found["gallery"] = marks(await lobby.every_page((await lobby.run("nemesis list")).card))
        found["database"] = marks(str(self.evening.query("SELECT body FROM journal")))
        found["database"] |= marks(str(self.evening.query("SELECT body FROM snapshots")))
        return found

    def cards_that_the_bot_can_find(self):
        kept = str(self.evening.query("SELECT body FROM live_messages"))
        kept += str(self.evening.query("SELECT message FROM past_cards"))
        return [m for c in self.channels for m in self.evening.messages(c) if str(m.id) in kept]


def marks(text):
    return {mark.lower() for mark in MARK.findall(text)}


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.slow
async def test_forget_me_takes_all_of_ones_words_and_nobody_elses(evening, seed):
    authors = Authors(evening, rng := random.Random(seed))
    await authors.sit_down()
    for _ in range(35):
        await authors.take_a_turn()
    forgotten = authors.people[1 + seed % 2]
    oath = await authors.leave_an_oath_at_the_other_table(forgotten)
    authors.backups.append(back_up(evening, "last.db"))
    await evening.wait(60)
    before, cards = await authors.everything(), authors.cards_that_the_bot_can_find()

    def theirs(found):
        return {mark for mark in found if mark[:3] == forgotten.actor.name[:3]}

    async def check_is_forgotten():
        for _ in range(3):
            await evening.wait(60)
        assert theirs(marks(stored_bytes(evening).decode(errors="replace"))) == set()
        assert theirs(marks(" ".join(card.text for card in cards))) == set()
        assert "Nothing is kept" in (await forgotten.run("privacy")).text
        return await authors.everything()

    assert len(theirs(before["book"])) > 5
    assert authors.questions
    assert any("Sworn at" in card.text and oath in card.text for card in cards)
    await forget(forgotten)
    expected = {place: found - theirs(found) for place, found in before.items()}
    assert await check_is_forgotten() == expected
    await restore(evening, authors.backups[-1], how="database lost")
    assert await check_is_forgotten() == expected
    await restore(evening, rng.choice(authors.backups))
    assert not any(map(theirs, (await check_is_forgotten()).values()))
    for number, reader in enumerate((authors.seats[0], authors.seats[-1])):
        importer = await imported(evening, f"Importer{number}", await exported(reader))
        assert marks(await importer.book()) >= marks(await reader.book())
