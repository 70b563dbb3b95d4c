"""An encounter as the GM prepares it, and the steps that record its fight."""

from django.db import models
from django.utils import timezone

from characters.campaigns.models import Campaign, Member, new_token
from characters.common.deletion import Deletable, Undeleted
from characters.pictures.models import Picture
from characters.roster.models import Character
from combat.rules.field.battlefield import Battlefield

MOST_SAVED_FIELDS = 100


class Status(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    ENDED = "ended"


def two_sides() -> list[str]:
    return ["Party", "Foes"]


class WithField(models.Model):
    """A field, with where the sides start on it and the map that it is drawn on."""

    # A `Battlefield`. A running fight has its own copy.
    field = models.JSONField(null=True, blank=True)
    # The name of a place for each side.
    starts = models.JSONField(default=list, blank=True)
    map = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    # A map can give away a hidden place.
    map_shown = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def battlefield(self) -> Battlefield | None:
        return None if self.field is None else Battlefield.model_validate(self.field)

    def map_picture(self) -> Picture | None:
        return Picture.objects.defer("content").get(pk=self.map_id) if self.map_id else None


class SavedField(Deletable, WithField):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="saved_fields")
    name = models.CharField(max_length=60)

    objects = Undeleted["SavedField"]()
    with_deleted = models.Manager["SavedField"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Encounter(Deletable, WithField):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    notes = models.TextField(max_length=10_000, blank=True)
    sides = models.JSONField(default=two_sides)
    status = models.CharField(max_length=8, choices=Status.choices, default=Status.PREPARED)
    # The GM's alone. It holds no characters and leaves no wounds.
    rehearsal = models.BooleanField(default=False)
    position = models.IntegerField(default=0)
    archived = models.BooleanField(default=False)
    # Whether players may ask the coach.
    coach = models.BooleanField(default=False)
    # Whether it starts with blows pulled.
    brawl = models.BooleanField(default=False)
    started = models.DateTimeField(null=True, blank=True)
    # Each character's revision as the fight's end left it. The end can be undone while they match.
    revisions = models.JSONField(default=dict, blank=True)
    # A `fight.faces.KeptFaces`.
    faces = models.JSONField(default=dict, blank=True)

    objects = Undeleted["Encounter"]()
    with_deleted = models.Manager["Encounter"]()

    class Meta:
        indexes = [models.Index(fields=["campaign", "status"])]

    def __str__(self) -> str:
        return self.name

    def has_former_field(self) -> bool:
        return FormerField.objects.filter(encounter=self).exists()


class FormerField(WithField):
    """What a prepared encounter's field was, before it was last removed or replaced."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="former_field")
    # Where each entrant stood, by his id.
    places = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Former field of {self.encounter}"


class EntrantManager(Undeleted["Entrant"]):
    mark = "character__deleted"


class Entrant(models.Model):
    """A character, or so many of a kind of foe, on one side of a prepared encounter."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entrants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    side = models.PositiveSmallIntegerField()
    # Its name, if the encounter has a field.
    place = models.CharField(max_length=60, blank=True)
    count = models.PositiveSmallIntegerField(default=1)
    cover = models.CharField(max_length=60, blank=True)
    hidden = models.BooleanField(default=False)
    opened = models.BooleanField(default=False)
    out_of_melee = models.BooleanField(default=False)
    # With none, his own.
    wits = models.CharField(max_length=10, blank=True, default="")
    breaks = models.CharField(max_length=10, default="never")
    leader = models.BooleanField(default=False)
    # The names of those that he starts this fight under, beside his sheet's.
    conditions = models.JSONField(default=list, blank=True)
    # With no round, he waits until the GM calls him in.
    joins = models.PositiveSmallIntegerField(default=1, null=True, blank=True)
    # Surprise and starting positions, laid over his lasting state.
    state = models.JSONField(default=dict, blank=True)

    objects = EntrantManager()
    with_deleted = models.Manager["Entrant"]()

    class Meta:
        ordering = ["side", "pk"]

    def __str__(self) -> str:
        return f"{self.character} ×{self.count}"


class StoredSheet(models.Model):
    """A copy of a sheet, so that editing the roster or the armoury changes no fight."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="sheets")
    digest = models.CharField(max_length=20)
    json = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "digest"], name="one_copy_of_a_sheet")
        ]

    def __str__(self) -> str:
        return self.digest


class Move(models.TextChoices):
    START = "start"
    ANSWER = "answer"
    CORRECTION = "correction"
    END = "end"
    UNDO = "undo"
    REDO = "redo"
    ROLL = "roll"


class Step(models.Model):
    """One person's action and all that followed by itself.

    Only `undone` ever changes, and the round of a roll from the tray.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    move = models.CharField(max_length=10, choices=Move.choices)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    taken = models.DateTimeField(default=timezone.now)
    # Names an answer, so that the same one sent again changes nothing.
    receipt = models.CharField(max_length=32, blank=True)
    # Compressed JSON: the fight afterwards, and the new lines of its log if there are any.
    record = models.BinaryField()
    entries = models.BinaryField(null=True)
    # Compressed JSON: the fight as each round that began in this step found it. One step can run
    # on past a round's end, so its record alone would not say.
    openings = models.BinaryField(null=True)
    # The round that the fight is in afterwards.
    round = models.PositiveIntegerField(default=1)
    ended = models.BooleanField(default=False)
    # The action whose outcome this step holds: itself, or the one that an undo or redo restored.
    stands_on = models.PositiveIntegerField()
    # The actions that undo and redo would restore from here.
    before = models.PositiveIntegerField(null=True)
    after = models.PositiveIntegerField(null=True)
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "number"], name="one_step_at_a_time")
        ]
        indexes = [models.Index(fields=["encounter", "receipt"])]

    def __str__(self) -> str:
        return f"Step {self.number}"


class WoundHistory(models.Model):
    """What befell one character in an ended fight. It follows from the steps, which are slower."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="wound_histories")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # Whether the other players could tell that he was there.
    recognised = models.BooleanField()
    for_gms = models.JSONField()
    for_players = models.JSONField()

    def __str__(self) -> str:
        return f"{self.character} in {self.encounter}"


class Loot(models.Model):
    """An item of a beaten fighter that has been handed to a character."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="gifts")
    fighter = models.PositiveIntegerField()
    item = models.CharField(max_length=60)
    # Which of his items of that name, from 0.
    copy = models.PositiveSmallIntegerField()
    # How many, where `item` names one of his counters.
    amount = models.PositiveIntegerField(default=0)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["encounter", "fighter", "item", "copy"], name="loot_is_given_once"
            )
        ]

    def __str__(self) -> str:
        return self.item


class ScreenLinkManager(Undeleted["ScreenLink"]):
    mark = "campaign__deleted"


class ScreenLink(models.Model):
    """Lets anyone who has it watch a campaign's fights as the players see them."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(max_length=24, unique=True, default=new_token)
    # Then whoever has this link can also join, so the GM must ask for it.
    shows_invitation = models.BooleanField(default=False)

    objects = ScreenLinkManager()

    def __str__(self) -> str:
        return f"Shared screen of {self.campaign}"
