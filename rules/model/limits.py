"""The numbers that bound a game. At a limit an automatic gain stops and a choice is refused."""

NAME = 80
LINE = 300
REMARK = 100
STORY = 1500
NARRATION = 4000

SEATS = 8
COMPANIONS = 2
TRAITS = 25
SUGGESTIONS = 75
LISTED_TRAITS = 8
DEPARTED = 20
BANS = 100
UNCLAIMED = DEPARTED + SEATS
NEMESES = 100
ENCOUNTER = 2
BARGAINS = SEATS - 1
RESULTS = 40
OWED = 12
"""By post, how many untold results are still asked for once their characters have cast again."""
UNTOLD = 999
NOTES_SHOWN = 3
SCENES = 12
IDEAS = 100
"""How many of a session’s ideas are remembered, so as not to deal one twice."""
MOMENTS = 8
ANCESTORS = 4
BROUGHT_NEMESES = 10
LAST_SESSION = 10**4
"""The highest session number that a new game can start at."""
EVENTS = 100
"""The most events in an entry: a step's own few, and one for each character that is kept."""
SUCCESSIONS = 1000
"""The most claims that an import keeps. Play then adds one for each claimed character."""

TRAIT_BONUS = 20
NEMESIS_BONUS = 99
GROWTH = 3
"""The most that one call adds to a Bonus, for defeats at other tables."""
POOL = 999
GAMBLE = 9
GIFT = 3

SHORTEST_WAIT = 30
LONGEST_WAIT = 7 * 24 * 60 * 60
UNDO_STEPS = 10
LESSONS = 3
"""How many conflicts a newcomer is shown tips for."""
