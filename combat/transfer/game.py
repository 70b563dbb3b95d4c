"""A home-made game as a file, for another table: its house rules, with its list of conditions."""

import msgspec

from characters.campaigns.models import Campaign
from combat.formats.upgrades import FORMAT
from combat.rules.core.sheets import HouseRules
from combat.transfer.files import MB, Download
from combat.transfer.reading import Source, check_system, document_in, text_of

LARGEST_GAME = 1 * MB


class GameFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int
    kind: str
    system: str
    house_rules: msgspec.Raw


def export_game(campaign: Campaign) -> Download:
    heading = {"format": FORMAT, "kind": "game", "system": campaign.system}
    document = heading | {"house_rules": campaign.house.model_dump(mode="json")}
    text = msgspec.json.format(msgspec.json.encode(document))
    return Download(f"{campaign.name} game", ".json", text + b"\n")


def read_game(campaign: Campaign, data: bytes) -> HouseRules:
    file = document_in(text_of(data, LARGEST_GAME), "game", GameFile)
    check_system(campaign, file.system, "These rules are")
    return Source(campaign.rules, file.format).house_rules(file.house_rules)
