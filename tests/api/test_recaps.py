"""A script reads a recap and hands out loot."""


def won(table):
    gm = table.gm
    purse = [{"name": "Coin", "left": 7}]
    gm.patch(f"characters/{table.thug}", sheet={"weapon": "Longsword", "counters": purse})
    table.start()
    gm.post(f"{table.fight}/rolls", dice="d20", purpose="Listening", secret=True)
    gm.patch(f"{table.fight}/fighters", fighters=[2, 3], standing={"presence": "yielded"})
    gm.post(f"{table.fight}/end", regardless=True)


def test_a_recap_a_replay_a_transcript_and_a_history(table, gwen, pat):
    won(table)
    assert pat.get(f"{table.fight}/recap")["outcome"] == "Victory for Party, in 1 round."
    assert len(pat.get(f"{table.fight}/replay/0")["sides"][1]["fighters"]) == 2
    asked = [(gwen, {}), (gwen, {"for_players": True}), (pat, {})]
    texts = [bot.send("GET", f"{table.fight}/transcript", query).text for bot, query in asked]
    assert ["Listening" in text for text in texts] == [True, False, False]
    (entry,) = pat.get(f"characters/{table.hero}/history")["items"]
    assert (entry["fight"], entry["title"]) == (table.id, "Brawl")


def test_loot_is_given_and_taken_back(table, gwen, pat):
    won(table)
    loot, hero = f"{table.fight}/loot", f"characters/{table.hero}"
    before = gwen.get(loot)["left"]
    for name in "Longsword", "Coin":
        thing = next(each for each in before if each["item"] == name)
        gift = gwen.post(
            loot, **{k: thing[k] for k in thing if k != "amount"}, character=table.hero
        )
    known = pat.get(loot)
    assert [(g["item"], g["amount"]) for g in known["given"]] == [("Longsword", 0), ("Coin", 7)]
    assert (known["left"], len(gwen.get(loot)["left"])) == (None, len(before) - 2)
    assert pat.post(f"{hero}/counters", name="Coin", by=-1)["sheet"]["counters"][0]["left"] == 6
    assert gwen.refusal("DELETE", f"{loot}/{gift['id']}") == 409
    pat.post(f"{hero}/counters", name="Coin", by=1)
    for given in known["given"]:
        gwen.do("DELETE", f"{loot}/{given['id']}")
    assert gwen.get(loot) == {"given": [], "left": before}
