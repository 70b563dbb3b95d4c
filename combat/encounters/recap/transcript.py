"""A fight's log as a Markdown file."""

import re
from collections.abc import Iterator
from itertools import groupby

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from combat.encounters.fight.storage import bare_entries_of
from combat.encounters.recap.past import telling_steps
from combat.encounters.recap.summary import recap
from combat.encounters.visibility import log
from combat.encounters.visibility.viewer import Viewer

# Markup anywhere in a line; what would begin a list; and what readers turn into a link.
MARKUP = re.compile(r"[\\`*_\[\]<>|&~#$@{}]|^[-+=]|:(?=\S)|(?<=www)\.")
NUMBERED = re.compile(r"^(\d+)([.)])")


def plain(text: str) -> str:
    """On one line, and escaped so that Markdown shows it as it is."""
    return NUMBERED.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def transcript(viewer: Viewer) -> str:
    return "\n\n".join(_blocks(viewer)) + "\n"


def _blocks(viewer: Viewer) -> Iterator[str]:
    summary = recap(viewer)
    yield f"# {plain(summary.progress.name)}"
    yield plain(summary.outcome)
    for side in summary.sides:
        yield f"## {plain(side.name)}"
        yield "\n".join(f"- {plain(f'{t.name}: {t.state}')}" for t in side.fighters)
    steps = telling_steps(viewer.loaded).defer("openings")
    lines = (line for s in steps for line in log.worded(viewer, s.number, bare_entries_of(s)))
    for round_, its_lines in groupby(lines, lambda line: line.round):
        yield f"## Round {round_}"
        yield "\n".join(map(_bullet, its_lines))


def _bullet(line: log.Line) -> str:
    return f"- {plain(line.text)} *(secret)*" if line.secret else f"- {plain(line.text)}"


def transcript_file(viewer: Viewer, *, for_players: bool) -> HttpResponse:
    if for_players:
        viewer = Viewer(viewer.loaded, is_gm=False)
    name = slugify(viewer.loaded.encounter.name, allow_unicode=True) or "fight"
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.md")
    return HttpResponse(
        transcript(viewer),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
