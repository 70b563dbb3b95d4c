"""Answers a question about one attack, by running the system's own Attack."""

from collections.abc import Mapping
from fractions import Fraction
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic import Field, create_model, model_validator

from combat.rules.core.attack import AnyAttack, chances_of
from combat.rules.core.errors import FieldError
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.strict import StrictModel
from combat.rules.field.battlefield import Battlefield, Place
from combat.rules.powers.attacks import AfterBlow, BlowAndMore


class IllegalChoiceError(ValueError):
    """A question asks for the odds of something that the rules forbid. It names the choice."""


class NoChoices(StrictModel):
    pass


class _Covered(StrictModel):
    in_cover: bool = Field(default=False, title="In cover", description="It hinders missiles.")

    @model_validator(mode="before")
    @classmethod
    def _from_state(cls, side: Any) -> Any:
        """A question says it in `state`, though no system's state holds it."""
        state = side.get("state") if isinstance(side, dict) else None
        if not (isinstance(state, dict) and "in_cover" in state):
            return side
        rest = dict(state)
        return side | {"in_cover": rest.pop("in_cover"), "state": rest}


_COVER = Battlefield(places=(Place(name="Cover", cover=True),))


class PowerOdds(NamedTuple):
    powers: list[str]
    hit: Fraction
    wound: Fraction
    drop: Fraction


class Duel(NamedTuple):
    """One question, ready to be worked out here or in another process."""

    fight: AnyFight
    attack: AnyAttack
    answers: Mapping[str, object]

    def outcomes(self) -> dict[str, Fraction]:
        return self.attack.outcomes(self.fight, self.answers).mapped(attrgetter("key")).chances()

    def with_powers(self) -> PowerOdds | None:
        """The blow and all that it sets off. None if the two have nothing that it could."""
        fight, blow, answers = self
        me, foe = blow.attacker, blow.defender
        own = (*me.sheet.powers_at("hit"), *me.sheet.powers_at("further"))
        if not (names := [power.name for power in (*own, *foe.sheet.powers_at("fall"))]):
            return None
        if me.system.simultaneous:
            outcomes = blow.outcomes(fight, answers).then(
                lambda first: AfterBlow(me, foe, first, blow.wound(first)).outcomes(fight)
            )
        else:
            outcomes = BlowAndMore(me, foe, blow).outcomes(fight, answers)
        return PowerOdds(names, *chances_of(outcomes))


class Calculator:
    """Puts questions about two sides to a system's Attack."""

    def __init__(
        self, attack: type[AnyAttack], fighter: type[AnyFighter], sheet: type, state: type
    ) -> None:
        self._attack, self._fighter = attack, fighter
        plain = create_model(
            "Side",
            __base__=StrictModel,
            sheet=(sheet, sheet()),
            state=(state, state()),
            choices=(NoChoices, NoChoices()),
        )
        self.attacker, defender = attack.sides or (plain, plain)
        self.defender: type[StrictModel] = create_model("Defender", __base__=(_Covered, defender))
        self.own_locations, self.others_locations = attack.own_locations, attack.others_locations
        self.wording = attack.wording

    def effort(self, house: Any, attacker: Any) -> int:
        return self._attack.effort(house, attacker.sheet, attacker.choices)

    def duel(self, house: Any, attacker: Any, defender: Any) -> Duel:
        try:
            one, other = self._enlist(house, attacker, 1), self._enlist(house, defender, 2)
            fight = Fight(house, {1: one, 2: other}, field=_COVER if defender.in_cover else None)
            attack, answers = self._attack.from_question(fight, attacker, defender)
        except FieldError as error:
            message = f"{error.field}: {error}"
            raise IllegalChoiceError(message) from None
        if fault := attack.fault(fight):
            raise IllegalChoiceError(fault)
        return Duel(fight, attack, answers)

    def outcomes(self, house: Any, attacker: Any, defender: Any) -> dict[str, Fraction]:
        return self.duel(house, attacker, defender).outcomes()

    def _enlist(self, house: Any, side: Any, number: int) -> AnyFighter:
        state = self._attack.state_of(side, number)
        return self._fighter(
            id=number, name="", side=number, sheet=side.sheet, state=state, house=house
        )
