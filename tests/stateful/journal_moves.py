"""What the GM does in the journal."""

from tests.stateful.moves import move


@move
def keep_the_journal(table):
    """A player reads all that the GM does, but for secret notes and players' changes."""
    notes, chance = f"{table.home}journal/notes/", table.chance
    table.submit(table.gm, notes, text=table.secret("aside"))
    table.submit(table.gm, notes, text=f"Day {next(table.numbers)}", shown="on")
    note = chance.choice(list(table.campaign.journal_notes.order_by("pk")))
    table.submit(table.gm, f"{notes}{note.pk}/delete/")
    if chance.random() < 0.5:
        table.submit(table.gm, f"{table.home}deleted/notes/{note.pk}/restore/")
    journal = f"/api/campaigns/{table.campaign.pk}/journal"
    his, theirs = (who.get(journal).json()["entries"] for who in (table.gm, table.players[0]))
    known = [(e["kind"], e["at"]) for e in his if e["kind"] != "edit" and e.get("shown", True)]
    assert [(e["kind"], e["at"]) for e in theirs[: len(known)]] == known
