"""Checks that each part of a built tree includes, links and calls only what it may.

    boundaries.py SOURCE_DIR BUILD_DIR TARGET...

It prints a line for each crossing, and then how many uses it has judged. The evidence is the
build's own: the headers that the compiler read, the files on each link command, and the symbols
that each object needs. The tests are not judged, since they look inside the part that they test.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

Use = tuple[str, str, str]  # A source file, what it does, and the file that it does it to.

PUBLIC = r"sdk/include/(?!fhsim/embed/|fhsim/fhsim\.h)"
HOST = r"sdk/include/|libfhsim$"
INTERNAL = r"sdk/internal/"

# A source whose path starts as on the left may use the files whose paths start as on the right.
RULES = [
    (r"sdk/include/", r"sdk/include/"),
    (r"sdk/(src|internal)/", r"sdk/"),
    (r"sdk/python/", r"sdk/include/"),
    (r"kernel/", rf"kernel/|sdk/include/|{INTERNAL}"),
    (r"tools/(?P<own>\w+)/", rf"tools/({{own}}|common)/|{HOST}|{INTERNAL}"),
    (r"(?P<group>plugins/\w+|observerPlugins)/(?P<own>\w+)/",
     rf"{{group}}/({{own}}|common)/|{PUBLIC}|{INTERNAL}"),
    # A model has what a third party has. The hash and the random bits are a few lines to copy.
    (r"simobjects/(?P<own>\w+)/",
     rf"simobjects/{{own}}/(.*/)?common/|{PUBLIC}|{INTERNAL}(hash|random_bits)\.h"),
    # These two hold no physics, but speak a protocol that other parts of the tree speak too.
    (r"simobjects/base/External/UDP\.c", rf"{INTERNAL}(wire/|clock\.h)"),
    (r"simobjects/fmi/", rf"{INTERNAL}fmi/"),
    # The filter is a host of its model, by calls that it looks up, and a subscriber to streams.
    (r"simobjects/base/Kalman/", rf"sdk/include/|{INTERNAL}(wire/|clock\.h)"),
    # An exported FMU carries a kernel of its own, and uses it as any host does.
    (r"tools/fhsim_fmu/runtime/", r"kernel/.*\.c$"),
]


def is_allowed(user: str, used: str) -> bool:
    for users, allowed in RULES:
        match = re.match(users, user)
        if match and re.match(allowed.format(**match.groupdict()), used):
            return True
    return user == used


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def files_read(rules: str) -> Iterator[list[str]]:
    """Of each rule that the compiler wrote for make: the source, and then its headers."""
    for line in rules.replace("\\\n", " ").splitlines():
        files = line.partition(": ")[2].split()
        if files:
            yield [os.path.relpath(os.path.realpath(file)) for file in files]


class Build:
    """What make would do to build the targets from nothing."""

    def __init__(self, folder: str, targets: list[str]) -> None:
        self.folder = folder
        self.sources: dict[str, str] = {}  # Of each object.
        self.members: dict[str, list[str]] = {}  # Of each archive.
        self.links: list[list[str]] = []
        commands = output_of("env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", "make", "-nB",
                             f"BUILD={folder}", *targets)
        for line in commands.replace("\\\n", " ").splitlines():
            if compiled := re.search(r" -c (\S+) -o (\S+\.o)\b", line):
                self.sources[compiled[2]] = compiled[1].removeprefix(f"{folder}/obj/")
            elif archived := re.search(r" qcs (\S+) (.*)", line):
                self.members[archived[1]] = archived[2].split()
            elif linked := re.search(r"--as-needed.* -o \S+ (.*)", line):
                self.links.append(linked[1].split())
        self.sdk = self.members.get(f"{folder}/lib/libfhsim_sdk.a", [])

    def includes(self) -> Iterator[Use]:
        for made, source in self.sources.items():
            if source.endswith(".c"):
                for files in files_read(Path(made).with_suffix(".d").read_text()):
                    for header in files[1:]:
                        yield source, "includes", header

    def linked(self) -> Iterator[Use]:
        """A plugin or program belongs to the part that its first object comes from."""
        for words in self.links:
            owner = self.sources[words[0]]
            for word in words:
                if re.search(r"^-lfhsim$|/libfhsim\.so", word):
                    yield owner, "links", "libfhsim"
                members = self.members.get(word, [word])
                if members is not self.sdk:
                    for member in filter(self.sources.__contains__, members):
                        yield owner, "links", self.sources[member]

    def calls(self) -> Iterator[Use]:
        """All link the SDK, so a prototype typed by hand would reach its private functions.
        One that a header of sdk/internal marks with FH_SDK is for those who may include that."""
        public = {name for header in public_headers()
                  for name in re.findall(r"\w+", Path(header).read_text())}
        shared = {name: str(header) for header in Path(INTERNAL).rglob("*.h")
                  for name in re.findall(r"FH_SDK [^(]*?(\w+)\(", header.read_text())}
        private = {name: shared.get(name, self.sources[made])
                   for made, name in symbols("--defined-only", self.sdk) if name not in public}
        for made, name in symbols("--undefined-only", list(self.sources)):
            if name in private:
                yield self.sources[made], f"calls {name} of", private[name]


def symbols(which: str, objects: list[str]) -> list[tuple[str, str]]:
    return re.findall(r"^(\S+): (\S+) ", output_of("nm", "-gAP", which, *objects), re.MULTILINE)


def public_headers() -> list[str]:
    return [str(path) for path in Path("sdk/include").rglob("*.h")]


def public_includes() -> Iterator[Use]:
    rules = output_of("cc", "-MM", "-DFH_SIMD_SET=baseline", "-Isdk/include", "-Isdk",
                      *public_headers())
    for header, *others in files_read(rules):
        for other in others:
            yield header, "includes", other


def main() -> int:
    os.chdir(sys.argv[1])
    build = Build(sys.argv[2], sys.argv[3:])
    kinds = {"includes": {*build.includes(), *public_includes()},
             "links": set(build.linked()), "calls": set(build.calls())}
    crossings = sorted(use for uses in kinds.values() for use in uses
                       if not is_allowed(use[0], use[2]))
    for crossing in crossings:
        print(*crossing)
    print(*(f"{kind}: {len(uses)}" for kind, uses in kinds.items()))
    return 1 if crossings else 0


if __name__ == "__main__":
    sys.exit(main())
