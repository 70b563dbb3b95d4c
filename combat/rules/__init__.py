"""The rules of every system, and the kernel that runs them. Pure Python: no Django in here.

A system imports these names, and nothing else of the kernel.
"""

from combat.rules.conditions.condition import Condition, Modifier
from combat.rules.conditions.counters import Counter
from combat.rules.conditions.effects import lay, lift
from combat.rules.conditions.laid import Effect
from combat.rules.conditions.spending import spend
from combat.rules.conditions.stock_conditions import stock_conditions
from combat.rules.core.actions import Action, ActionChoice
from combat.rules.core.attack import Attack, Losses, Outcome, chances_of
from combat.rules.core.choosing import ChooseAction
from combat.rules.core.common_events import EffectBegins, Miss, WeaponChange
from combat.rules.core.deeds import Deed, PartyRest
from combat.rules.core.dice import Dice
from combat.rules.core.display import Appearance, Figures, Gauge, Harm, Part
from combat.rules.core.errors import FieldError
from combat.rules.core.events import Event, FighterChange, Reader, Tone, credited
from combat.rules.core.fight import Fight
from combat.rules.core.fighter import Fighter
from combat.rules.core.measures import Measures, Scale
from combat.rules.core.reference import ReferenceTable, Section
from combat.rules.core.samples import Sample, Samples, beast, foe
from combat.rules.core.sealed_choice import SealedChoice
from combat.rules.core.sheets import (
    Anatomy,
    BodilyItem,
    Catalogue,
    HouseRules,
    Item,
    Sheet,
    Slot,
    first_of_each_name,
    without,
)
from combat.rules.core.strict import Name, Origin, StrictModel, about
from combat.rules.core.studies import Results, Study
from combat.rules.core.system import SimultaneousSystem, TurnSystem
from combat.rules.core.table import Table
from combat.rules.core.turn import Turn
from combat.rules.core.verbs import verb_for
from combat.rules.core.wording import counted, signed
from combat.rules.core.workings import Explained, Working, rolled, summed
from combat.rules.core.written_dice import WrittenDice, dice_text, throw, written_dice
from combat.rules.field.events import OutOfReach
from combat.rules.field.moving import Lots, SealedMoves, fall_back
from combat.rules.odds.branching import BranchingTable
from combat.rules.odds.distributions import Distribution
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.actions import UsePowers
from combat.rules.powers.power import Power, is_power
from combat.rules.powers.round_odds import RoundOdds, Wounds
from combat.rules.powers.shorthand import power
from combat.rules.powers.stalemate import powers_can_hurt
from combat.rules.powers.triggers import has_powers, play_powers
from combat.rules.prompts.controls import (
    Control,
    IllegalValueError,
    Number,
    Option,
    Pick,
    Several,
    Share,
    Split,
    Tick,
    When,
)
from combat.rules.prompts.questions import Chances, Question, Risk, TooLargeError
from combat.rules.wits.appraisal import worth
from combat.rules.wits.mind import Mind

__all__ = [
    "Action",
    "ActionChoice",
    "Anatomy",
    "Appearance",
    "Attack",
    "BodilyItem",
    "BranchingTable",
    "Catalogue",
    "Chances",
    "ChooseAction",
    "Condition",
    "Control",
    "Counter",
    "Deed",
    "Dice",
    "Distribution",
    "Effect",
    "EffectBegins",
    "Event",
    "ExactTable",
    "Explained",
    "FieldError",
    "Fight",
    "Fighter",
    "FighterChange",
    "Figures",
    "Gauge",
    "Harm",
    "HouseRules",
    "IllegalValueError",
    "Item",
    "Losses",
    "Lots",
    "Measures",
    "Mind",
    "Miss",
    "Modifier",
    "Name",
    "Number",
    "Option",
    "Origin",
    "OutOfReach",
    "Outcome",
    "Part",
    "PartyRest",
    "Pick",
    "Power",
    "Question",
    "Reader",
    "ReferenceTable",
    "Results",
    "Risk",
    "RoundOdds",
    "Sample",
    "Samples",
    "Scale",
    "SealedChoice",
    "SealedMoves",
    "Section",
    "Several",
    "Share",
    "Sheet",
    "SimultaneousSystem",
    "Slot",
    "Split",
    "StrictModel",
    "Study",
    "Table",
    "Tick",
    "Tone",
    "TooLargeError",
    "Turn",
    "TurnSystem",
    "UsePowers",
    "WeaponChange",
    "When",
    "Working",
    "Wounds",
    "WrittenDice",
    "about",
    "beast",
    "chances_of",
    "counted",
    "credited",
    "dice_text",
    "fall_back",
    "first_of_each_name",
    "foe",
    "has_powers",
    "is_power",
    "lay",
    "lift",
    "play_powers",
    "power",
    "powers_can_hurt",
    "rolled",
    "signed",
    "spend",
    "stock_conditions",
    "summed",
    "throw",
    "verb_for",
    "without",
    "worth",
    "written_dice",
]
