"""Pictures from a file, each of which is opened and checked."""

from collections.abc import Sequence

from characters.campaigns.models import Campaign
from characters.pictures.encoding import MAP_SIDE, PORTRAIT_SIDE, as_exported
from characters.pictures.models import Picture
from characters.pictures.storing import NO_ROOM, ROOM
from combat.transfer import documents
from combat.transfer.files import BadFile

# A blank picture takes next to no room, and as long to check as any other.
MOST_PIXELS = 250 * MAP_SIDE**2


class PictureChecker:
    def __init__(self, campaign: Campaign, given: Sequence[documents.Picture]) -> None:
        if sum(len(each.content) for each in given) > ROOM:
            raise BadFile(NO_ROOM)
        self._campaign, self._pixels = campaign, 0

    def row(self, given: documents.Picture) -> Picture:
        encoded = as_exported(given.content)
        self._pixels += max(encoded.width * encoded.height, PORTRAIT_SIDE**2)
        if self._pixels > MOST_PIXELS:
            raise BadFile("The file has too many pictures.")
        return Picture(campaign=self._campaign, **vars(encoded))
