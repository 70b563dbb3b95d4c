from django.db import connection
from django.test.utils import CaptureQueriesContext


def test_queries_do_not_grow_with_the_campaign(table, gwen, pat):
    later = gwen.post(f"{table.encounter}/copy")["id"]
    table.start()
    gwen.post("invitations/player")
    shared = ["/campaigns", "party", "items", "fights", table.fight, f"{table.fight}/log"]
    secret = ["members", "invitations", "bestiary", "encounters", f"encounters/{later}"]
    reads = [(pat, path) for path in shared] + [(gwen, path) for path in shared + secret]

    def counts():
        for bot, path in reads:
            with CaptureQueriesContext(connection) as queries:
                bot.get(path)
            yield path, len(queries)

    few = list(counts())
    for number in range(4):
        name = f"Another {number}"
        gwen.post("/campaigns", name=name, system="wheel")
        gwen.post(f"members/{gwen.post('members', name=name)['id']}/link")
        pat.post("party", name=name, sheet={"weapon": "Longsword"})
        foe = gwen.post("bestiary", name=name, sheet={"weapon": {"name": name}})["id"]
        gwen.post("encounters")
        gwen.post(f"encounters/{later}/entrants", character=foe)
        gwen.post(f"{table.fight}/fighters", character=foe, count=3)
    assert list(counts()) == few


def test_a_sheet_is_validated_once_and_is_never_stale(gwen, campaign, monkeypatch):
    gwen.post("items/catalogue")
    foe = gwen.post("bestiary", name="Ogre", sheet={"hit_points": 77, "weapon": "Knife"})
    ogre, sheet, validated = campaign.characters.get(pk=foe["id"]), campaign.rules.sheet, []
    validate = sheet.model_validate
    monkeypatch.setattr(sheet, "model_validate", lambda x: validated.append(x) or validate(x))
    gwen.get("bestiary")
    assert len(validated) <= 1
    assert ogre.sheet.hit_points == 77
    ogre.figures["hit_points"] = 78
    assert ogre.sheet.hit_points == 78
    campaign.items.filter(name="Knife").update(name="Dirk")
    assert ogre.sheet.weapon.name == "Dirk"
