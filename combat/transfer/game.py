"""A home-made game as a file, for another table: its house rules, with its list of conditions."""

import msgspec

from characters.campaigns.models import Campaign
from combat.formats.upgrades import FORMAT
from combat.rules.conditions import condition_terms
from combat.rules.core.sheets import HouseRules
from combat.rules.registry import SYSTEMS
from combat.transfer.files import MB, BadFile, Download
from combat.transfer.reading import at, document_in, text_of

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
    if file.system != campaign.system:
        theirs, ours = SYSTEMS[file.system].name, campaign.rules.name
        raise BadFile(f"These rules are for {theirs}, and this campaign plays {ours}.")
    model: type[HouseRules] = campaign.rules.house_rules
    with at("house_rules"):
        house = model.model_validate_json(bytes(file.house_rules))
        condition_terms.check_list(campaign.rules, house)
    return house
