"""House rules, put into words."""

from characters.forms.summary import summary
from combat.rules.core.sheets import HouseRules
from combat.rules.core.system import AnySystem
from combat.rules.forecast.setup import Setup


def differences(base: HouseRules, house: HouseRules) -> list[str]:
    before, after = (summary(type(each), each.model_dump(mode="json")) for each in (base, house))
    return [
        f"{now.label}: {now.words.lower()}"
        for key, now in after.items()
        if now.words != before[key].words
    ]


def rules_in_words(system: AnySystem, setup: Setup) -> str:
    """The nearest preset, and how the fight's rules differ from it."""
    read = system.house_rules.model_validate
    presets = system.presets or {"Standard": {}}
    apart = {name: differences(read(own), read(setup.start.house)) for name, own in presets.items()}
    name = min(apart, key=lambda name: len(apart[name]))
    return f"“{name}” rules ({', '.join(apart[name])})" if apart[name] else f"“{name}” rules"
