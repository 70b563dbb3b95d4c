"""How every fight reads to a GM, through a client of a real site or of Django's."""


def fights_of(client):
    """By system and name, each fight as the API has it, and the address of its page."""
    found = {}
    for campaign in client.get("/api/campaigns").json()["items"]:
        fights = f"/api/campaigns/{campaign['id']}/fights"
        for fight in client.get(fights).json()["items"]:
            whole = client.get(f"{fights}/{fight['id']}").json()
            address = f"/c/{campaign['id']}/fights/{fight['id']}/"
            found[f"{campaign['system']}: {fight['name']}"] = whole, address
    return found


def readings(client):
    return {name: _reading(client, *fight) for name, fight in fights_of(client).items()}


def _reading(client, fight, address):
    fighters = [
        [one["name"], one["condition"], [total["value"] for total in one["numbers"]["totals"]]]
        for side in fight["sides"]
        for one in side["fighters"]
    ]
    log = client.get(f"{address}log.md").text.splitlines()
    return {"fighters": fighters, "log": [line for line in log if line.startswith("- ")]}
