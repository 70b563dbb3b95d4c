"""The rules of the field in our own words, for every system's rules page."""

from combat.rules.core.reference import ReferenceTable, Section

THE_FIELD = Section(
    "places-and-moving",
    "Places and moving",
    [
        "The game gives no rules for moving, so these are ours. They apply only when the GM gives "
        "an encounter a field: named places, joined by ways. Each way is one step, which is 10 "
        "paces unless the GM says otherwise.",
        "Melee needs the same place. A missile reaches as many steps as its range covers, along "
        "ways that can be shot along. Shooting while a foe is on you is hindered as cover is, and "
        "the two add up.",
        "Pace is steps a round: 2, or 4 mounted, unless the sheet says otherwise. You may go half "
        "of it, rounded down, and still act. So choosing a foe one step away is a charge.",
        "Entering a place with a standing foe ends a move. You may go on later if your side "
        "outnumbers theirs there, and may always go back the way you came. Leaving a foe who is on "
        "you takes your whole action, and is one step.",
        "Where everyone declares at once, moves are sealed too, and made before the blows. Two who "
        "charge each other meet, and those who want the same last room draw lots.",
    ],
    [
        ReferenceTable(
            "Places",
            ["Mark", "Means"],
            [
                ["Cover", "Missiles at anyone in it are hindered"],
                ["Rough", "Entering it ends a move"],
                ["Tight", "Nobody in it can back up or retreat"],
                ["Room", "It holds so many of each side, and nobody gets past a foe in it"],
                ["Exit", "Fleeing from here leaves the fight. With none marked, any place will do"],
            ],
            origin="house",
        ),
        ReferenceTable(
            "Ways",
            ["Kind", "Means"],
            [
                ["Open", "It can be walked, and shot along"],
                ["Door", "It can be walked, but not shot along"],
                ["Gap", "It can be shot across, but not walked"],
                ["From behind", "Whoever comes by it strikes from behind in that round"],
            ],
            origin="house",
        ),
    ],
    origin="house",
)
