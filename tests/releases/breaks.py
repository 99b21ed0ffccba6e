"""breaks.py CHANGELOG headers OLD NEW, or breaks.py CHANGELOG vocabulary OLD NEW: prints what has
broken since a release and is not recorded in the changelog, and fails if there is any.

OLD and NEW are two include folders, or two lists from vocabulary.py, and OLD lies in a folder that
is named as its release. A record is a comment within the entry that gives the upgrade step, such as
`<!-- breaks headers: fh_round_down -->`. It may hold `*` for any text, and counts if it stands
under a later release. A record of the very next release that matches nothing fails too."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import abi
import vocabulary


def records_in(changelog: str, part: str) -> list[str]:
    """Only those of list items with words of their own, so that none goes without its entry."""
    entries = re.findall(r"^- [^<\s].*(?:\n .*)*", changelog, re.M)
    return re.findall(rf"<!-- breaks {part}: (.+?) -->", "\n".join(entries))


def main(changelog: str, part: str, old: str, new: str) -> int:
    if part == "headers":
        found = abi.breaks(Path(old), Path(new))
    else:
        found = list(vocabulary.breaks(Path(old).read_text(), Path(new).read_text()))
    later = Path(changelog).read_text().partition(f"\n## {Path(old).parent.name}\n")[0]
    records = records_in(later, part)
    next_records = records_in(later.rpartition("\n## ")[2], part)
    faults = [f"{what}: {how}\n    If that is meant, end its entry in the changelog with\n"
              f"    <!-- breaks {part}: {what} -->" for what, how in found
              if not any(fnmatchcase(what, record) for record in records)]
    faults += [f"The changelog records a break of '{record}', and there is none."
               for record in next_records
               if not any(fnmatchcase(what, record) for what, _ in found)]
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
