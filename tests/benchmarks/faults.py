"""Kills a server in the middle of play, then floods one with answers. See docs/performance.md."""

import argparse
import tempfile
from pathlib import Path

from tests.plumbing.server import Site
from tests.trust.storm import Storm

FIGHTS = ["wheel", "wheel", "therion"]


def weather(title, **how):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), ROUNDKEEPER_REQUESTS_A_MINUTE="1000000")
        site.start()
        try:
            audit = Storm(site, FIGHTS).blow(**how)
        finally:
            site.stop()
    print(f"{title}: {audit.answers} answers sent, {audit.actions} actions acknowledged")
    print(f"  lost {audit.lost}, doubled {audit.doubled}, cut off in flight {audit.cut_off}")
    for (kind, status), count in sorted(audit.replies.items()):
        print(f"  {kind}: {count} replies of {status}")
    return not (audit.lost or audit.doubled or audit.wrong_replies)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--answers", type=int, default=10_000)
    wanted = vars(parser.parse_args())
    sound = [weather(f"{n} {what}", **{what: n}) for what, n in wanted.items() if n]
    raise SystemExit(not all(sound))


if __name__ == "__main__":
    main()
