"""Mirror matches between two ways of playing, and the exploits that skilled play is tried with."""

from combat.rules.core.choosing import ChooseAction
from combat.rules.field.tactics import use_ground
from combat.rules.forecast.setup import Tally
from combat.rules.forecast.simulate import Simulation
from combat.rules.prompts.prompt import settle
from combat.rules.queries.answers import asked
from combat.rules.wits.table import WittedTable


def setup_of(system, side, wits=("skilled", "skilled"), field=None, foes=None, house=None):
    """`field` is a field with the two places where the sides start."""
    ground, places = (field[0], field[1:]) if field else (None, ("", ""))
    sides = {
        name: [entry | {"wits": own, "place": place} for entry in entries]
        for name, entries, own, place in zip("AB", (side, foes or side), wits, places, strict=True)
    }
    question = {"system": system.key, "sides": sides, "field": ground, "house_rules": house or {}}
    return asked(question).setup


def played(system, setup, fights, policy=None, side=0, seed=1):
    """`policy(table, question)` answers for one side, or gives None to leave it to his wits."""

    class Table(WittedTable):
        def ask(self, question):
            own = policy(self, question) if question.fighter.side == side else None
            return super().ask(question) if own is None else own

    simulation, tally = Simulation(system, setup, seed), Tally()
    if policy:
        simulation.table = Table
    for first in range(0, fights, setup.chunk):
        simulation.play_chunk(first, fights, tally)
    return tally


def score(tally, side=0):
    """A draw counts half."""
    return (1 + (tally.wins[side] - tally.wins[1 - side]) / tally.fights) / 2


def _legal(table, question, *wishes):
    return question.read(settle(question.controls(table.fight), *wishes))


def attack_on(table, question, foe):
    """With all of skilled play's finer choices. None if he has no way to."""
    fight, me, mind = table.fight, question.fighter, table.mind
    usable = (w for w in mind.weapons(me, foe) if me.can_use(w.name))
    weapon = next((w for w in usable if fight.can_target(me, foe, w.range)), None)
    if weapon is None or not (me.may_attack and me.may_move):
        return None
    choice = question.best_attack(mind, question.choose(fight, sees_numbers=True), foe, weapon.name)
    if fight.field:
        return use_ground(fight, me, choice, question.actions, sealed=question.sealed)
    return choice


def picking(rank, *, only_blows=False):
    """He strikes the foe who ranks lowest. Unless `only_blows`, he still heals and yields."""

    def policy(table, question):
        if not isinstance(question, ChooseAction) or table.fight.decided:
            return None
        fight, me, own = table.fight, question.fighter, question.by_wits(table.mind)
        foe = fight.fighters.get(own.target)
        if not only_blows and (foe is None or foe.side == me.side):
            return own
        for foe in sorted(fight.foes_in_sight(me), key=lambda foe: rank(table, me, foe)):
            if own.action == "attack" or only_blows:
                choice = attack_on(table, question, foe)
            else:
                choice = _legal(table, question, {"target": foe.id}, vars(own))
            if choice:
                return choice
        return own

    return policy


def tweaking(wish, key=None):
    """Skilled play, but with whatever `wish(table, me, answer)` gives, as far as that is legal."""

    def policy(table, question):
        if question.key != key if key else not isinstance(question, ChooseAction):
            return None
        own = question.by_wits(table.mind)
        wished = not table.fight.decided and wish(table, question, own)
        return _legal(table, question, wished, vars(own)) if wished else own

    return policy


def _attacking(**values):
    return tweaking(lambda table, question, own: own.action == "attack" and values)


def _when(test, **values):
    return tweaking(lambda t, q, own: own.action == "attack" and test(t, q.fighter, own) and values)


def _splitting(percent):
    def wish(table, question, own):
        return {"points": question.plan.divided(percent)}

    return tweaking(wish, "allot")


def _by_order(key, order):
    return lambda table, q: q.by_order(table.fight, order) if q.key == key else None


def _is_ganged(table, me, own):
    return len(table.mind.attackers_of(me)) > 1


def _feints(table, question, own):
    others = [foe.id for foe in table.fight.foes(question.fighter) if foe.id != own.target]
    return own.action == "attack" and {"further": others}


def _bluffs(table, question, own):
    points, (named, *others) = dict(own.points), [b.key for b in question.plan.blows] or [""]
    feints = [key for key in others if key.endswith(":1")]
    if feints:
        points[named], points[feints[0]] = points[feints[0]], points[named]
    return {"points": points}


def _reads_names(table, question, own):
    plan, plans, points = question.plan, question.plans, dict(own.points)
    on_him = plan.defences.items()
    named = [key for key, a in on_him if plans[a.attacker.id].declared.target == a.defender.id]
    if named and plan.blows:
        chief = plan.blows[0].key
        points[named[0]] += points[chief] - 1
        points[chief] = 1
    return {"points": points}


def _flurry(table, question):
    if question.key == "allot":
        return _splitting(100)(table, question) if not question.plan.defences else None
    return _attacking(blows=2)(table, question)


def _opens(table, me, own):
    return (
        not table.fight.fighters[own.target].state.hampered
        and table.mind.fight.standing[me.side] > 2
    )


def _blesses(table, question, own):
    me = question.fighter
    blessings = [p for p in me.sheet.powers_at("action") if p.does == "lay" and not p.is_hostile]
    if blessings and not me.spent:
        return {**blessings[0].as_an_answer, "target": me.id}
    return None


def _stunt(name, condition):
    """The weakest of those on a foe tries it, for the others to profit by."""

    def wish(table, question, own):
        me, mind, foe = question.fighter, table.mind, table.fight.fighters.get(own.target)
        if own.action != "attack" or foe is None or foe.is_under(condition):
            return None
        on_him = {me, *mind.attackers_of(foe)}
        is_weakest = me is min(on_him, key=lambda one: (mind.threat(one), one.id))
        return len(on_him) > 1 and is_weakest and {"action": f"power:{name}"}

    return tweaking(wish)


def _weakest(table, me, foe):
    return foe.vigour


EXPLOITS = {
    "simple tactics": lambda table, question: question.tactic(table.fight),
    "gang up on the weakest": picking(_weakest),
    "the same, and nothing but blows": picking(_weakest, only_blows=True),
    "gang up on the first": picking(lambda table, me, foe: foe.id),
    "gang up on the last": picking(lambda table, me, foe: -foe.id),
    "gang up on the deadliest": picking(lambda table, me, foe: -table.mind.threat(foe)),
    "strike the softest": picking(
        lambda t, me, foe: -sum(w.toll.mean for w in t.mind.weapons(me, foe)[:1]) / foe.vigour
    ),
    "strike the freshest": picking(lambda table, me, foe: (-foe.vigour, foe.id)),
    "strike back": picking(lambda table, me, foe: (foe.target != me.id, foe.vigour)),
    "strike one who looks elsewhere": picking(lambda t, me, foe: (foe.target == me.id, foe.vigour)),
    "strike at random": picking(lambda table, me, foe: table.mind.draw(foe.id)),
    "bless first": tweaking(_blesses),
    "trip for the others": _stunt("Trip", "Prone"),
    "grapple for the others": _stunt("Grapple", "Held"),
}
OWN_EXPLOITS = {
    "jorune": {
        "never hit heavily": _attacking(heavy_hit=0),
        "always hit heavily": _attacking(heavy_hit=4),
        "play for time when ganged": _when(_is_ganged, action="play_for_time"),
        "always disarm": _attacking(weapon="Disarm"),
        "always withdraw": _attacking(move="withdraw"),
        "fight side on": _attacking(stance="weapon_arm_near"),
        "aim at head and body": _by_order("aim", "head_and_body"),
    },
    "wheel": {
        "all out": _splitting(100),
        "even": _splitting(50),
        "guarded": _splitting(10),
        "feint at every foe": tweaking(_feints),
        "two blows when free": _flurry,
        "parry whoever names him first": tweaking(_reads_names, "allot"),
        "never feint": _attacking(further=[]),
        "name one foe and strike another": tweaking(_bluffs, "allot"),
        "only defend when ganged": _when(_is_ganged, action="defend"),
    },
    "stance": {
        "always lunge": _attacking(lunge=True),
        "never lunge": _attacking(lunge=False),
        "always precision": _attacking(attack="precision"),
        "unbalance first": _when(_opens, action="hamper"),
        "retreat when spent": _when(lambda table, me, own: not me.stance, action="retreat"),
        "spend Stance freely": _by_order("defend", "spend"),
        "spend Stance only to stay up": _by_order("defend", "stay_up"),
    },
    "chimera": {
        "treat wounds": tweaking(
            lambda t, q, own: q.fighter.treatable() and {"action": "heal", "target": q.fighter.id}
        ),
    },
    "therion": {
        "strike the fallen": tweaking(
            lambda t, q, own: (
                any(
                    f.down and not f.dead and f.side != q.fighter.side
                    for f in t.fight.fighters.values()
                )
                and own.action == "attack"
                and {"action": "finish"}
            )
        ),
    },
}
