"""Pictures from a file, each of which is opened and checked."""

from collections.abc import Sequence

from characters.campaigns.models import Campaign
from characters.pictures.encoding import PORTRAIT_SIDE, as_exported
from characters.pictures.models import Picture
from characters.pictures.storing import NO_ROOM, ROOM
from combat.transfer import documents
from combat.transfer.files import BadFile

# A blank picture takes next to no room, and as long to check as any other.
PIXELS_TO_A_BYTE = 4


class PictureChecker:
    def __init__(
        self, campaign: Campaign, given: Sequence[documents.Picture], largest: int
    ) -> None:
        if sum(len(each.content) for each in given) > ROOM:
            raise BadFile(NO_ROOM)
        self._campaign, self._pixels_left = campaign, largest * PIXELS_TO_A_BYTE

    def row(self, given: documents.Picture) -> Picture:
        encoded = as_exported(given.content)
        self._pixels_left -= max(encoded.width * encoded.height, PORTRAIT_SIDE**2)
        if self._pixels_left < 0:
            raise BadFile("The file has too many pictures.")
        return Picture(campaign=self._campaign, **vars(encoded))
