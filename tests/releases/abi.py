"""Finds each way in which today's headers break a binary or a source that follows a release's
manual.

What passes between binaries must keep its layout. The helpers that the manual names are linked
statically, so they need only keep their names and signatures. All else is free."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

# With what they include, these hold every type that passes from one binary to another.
BETWEEN_BINARIES = ("fhsim.h", "observer.h", "outline.h", "output_file.h", "sea.h", "wake.h",
                    "ext/*.h", "mechanics/relaxation.h", "mechanics/rider.h",
                    "mechanics/structure.h", "mechanics/touch.h")
# The manual of release 1.0.0 named only these helpers. Later ones name every header.
FIRST_HELPERS = ("accuracy.h", "csv.h", "input_reader.h", "jacobian.h", "mechanical.h",
                 "output_times.h", "output_view.h", "recording.h", "runge_kutta.h", "scene.h",
                 "sea_track.h", "sparse_lu.h", "stability.h", "stepping.h", "worker.h")
# A plugin holds these for the helpers, whose members they are. The few members that the manual
# and the templates use are in the release's helpers.c, which must still compile.
WORKING_MEMORY = ("fh_accuracy", "fh_barriers", "fh_buffer", "fh_draft", "fh_mesh",
                  "fh_runge_kutta", "fh_stepper", "fh_tableau_integrator", "fh_track")
# Only other helpers and macros use these.
INTERNAL = ("fh_mesh", "fh_tableau_integrator", "fh_tableau_prepare", "fh_tableau_step",
            "fh_tableau_interpolate", "fh_stepper_effort", "fh_track_blend", "FH_ATTACHED_INPUT",
            "fh_body_work", "fh_hydro_load", "fh_net_extensions", "fh_net_work", "fh_offer",
            "fh_strand_extensions", "fh_strand_work")
RISING = ("FH_VERSION", "FH_ABI_REVISION", "FH_MAX_OBJECTS", "FH_MAX_STATES", "FH_MAX_SELECT_DEPTH")

NAME = r"\b(?:fh_\w+|FH_\w+|\w+Observer)\b"
Finding = tuple[str, str]  # What has broken, and how.


def compile_c(folder: Path, source: str, *options: str) -> str:
    return subprocess.run(["cc", "-std=c11", f"-I{folder}", "-x", "c", "-", *options], input=source,
                          text=True, stdout=subprocess.PIPE, check=True).stdout


def matching(folder: Path, *patterns: str) -> list[str]:
    return [str(path.relative_to(folder)) for pattern in patterns
            for path in sorted((folder / "fhsim").glob(pattern))]


def including(headers: list[str]) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


class Headers:
    """Some headers of a folder, and all that they include."""

    def __init__(self, folder: Path, headers: list[str]) -> None:
        self.folder = folder
        self.source = including(headers)
        self.code = compile_c(folder, self.source, "-E", "-dD")
        self.macros: dict[str, tuple[int | None, str]] = {}  # The commas among the parameters.
        self.homes: dict[str, str] = {}  # The header that first mentions each name.
        header = ""
        for line in self.code.splitlines():
            if marker := re.match(r'# \d+ ".*?(fhsim/(?:\w+/)?\w+\.h)?"', line):
                header = marker[1] or ""
            elif macro := re.match(r"#define ((?:FH|fh)_\w+)(\(.*?\))? (.*)", line):
                self.macros[macro[1]] = (macro[2].count(",") if macro[2] else None, macro[3])
                self.homes.setdefault(macro[1], header)
            elif not line.startswith("#"):
                for name in re.findall(NAME, line):
                    self.homes.setdefault(name, header)

    def make_probe(self, names: list[str], path: Path) -> None:
        """A library with a variable for each type and function, since plugins reach most types
        through no exported function."""
        variables = "".join(f"__typeof__({name}) *probe_{name};\n" for name in names)
        compile_c(self.folder, self.source + variables, "-g", "-shared", "-o", str(path))


def only_grows(report: str, may_grow: bool) -> bool:
    """Whether abidiff's report on one type shows nothing but members added past its former end.
    One added in its padding would leave the size as it was, and be read from an old struct."""
    sizes = re.search(r"type size changed from (\d+)", report)
    for line in report.splitlines()[1:]:
        offset = re.search(r"^    '.*', at offset (\d+)", line)
        if offset and not (may_grow and sizes and int(offset[1]) >= int(sizes[1])):
            return False
        if not offset and not re.search(r"^  (type size|\d+ .* insertions?:)|^    '\S+' value ",
                                        line):
            return False
    return True


class Comparison:
    def __init__(self, old: Path, new: Path) -> None:
        self.shared = Headers(old, matching(old, *BETWEEN_BINARIES))
        is_first = self.shared.macros["FH_VERSION"][1] == '"1.0.0"'
        helpers = matching(old, *FIRST_HELPERS) if is_first else matching(old, "**/*.h")
        self.headers = sorted({*self.shared.homes.values(), *helpers})
        self.old = Headers(old, self.headers)
        self.new = Headers(new, matching(new, "**/*.h"))
        self.promised = sorted(name for name, home in self.old.homes.items()
                               if home in self.headers and name not in INTERNAL)

    def lost_names(self) -> Iterator[Finding]:
        """A name may move to another header, if its old one includes that."""
        for header in self.headers:
            if not (self.new.folder / header).exists():
                yield f"<{header}>", "the header is gone"
                continue
            offered = Headers(self.new.folder, [header]).homes
            for name in self.promised:
                if self.old.homes[name] == header and name not in offered:
                    yield name, f"<{header}> no longer declares it"

    def changed_macros(self) -> Iterator[Finding]:
        for name in self.old.macros.keys() & self.new.macros.keys() & set(self.promised):
            (old_commas, old_body), (commas, body) = self.old.macros[name], self.new.macros[name]
            is_shared = name in self.shared.homes or name.startswith("FH_POINT_")
            is_constant = re.fullmatch(r'\w+|"[^"]*"', old_body) and name not in RISING
            if commas != old_commas:
                yield name, "the macro takes other arguments"
            elif is_shared and is_constant and body != old_body:
                yield name, f"it was {old_body}, and is {body}"

    def abidiff(self) -> list[str]:
        names = [name for name in self.promised if name.startswith("fh_") or "Observer" in name]
        names = [name for name in names if name in self.new.homes
                 and name not in self.old.macros and name not in self.new.macros]
        with tempfile.TemporaryDirectory() as scratch:
            probes = [Path(scratch, "old.so"), Path(scratch, "new.so")]
            for headers, probe in zip((self.old, self.new), probes):
                headers.make_probe(names, probe)
            ran = subprocess.run(["abidiff", "--leaf-changes-only", "--harmless", "--no-show-locs",
                                  *map(str, probes)], text=True, stdout=subprocess.PIPE)
        if ran.returncode & 3:
            raise RuntimeError("abidiff failed")
        reports = map(str.strip, re.split(r"\n(?=\S|  \[C\])", ran.stdout))
        return [report for report in reports
                if report and not re.match(r".*summary: |\d+ Changed variables?:", report)]

    def changed_types(self) -> Iterator[Finding]:
        revisions = [int(each.macros["FH_ABI_REVISION"][1]) for each in (self.old, self.new)]
        for report in self.abidiff():
            found = re.match(r"'(?:struct|enum) (\w+)' changed", report)
            if not found:
                function = re.search(r"probe_(\w+)", report)
                yield function[1] if function else report.splitlines()[0], report
            elif found[1] in WORKING_MEMORY:
                continue
            elif found[1] in self.shared.homes:
                is_sized = re.search(rf"struct {found[1]} {{\s*size_t size;", self.shared.code)
                if not only_grows(report, bool(is_sized)):
                    yield found[1], report
                elif revisions[1] <= revisions[0]:
                    yield "FH_ABI_REVISION", f"it must rise, since {found[1]} has grown"
            elif found[1] in self.promised:
                if re.search(r"deletion|name of", report):
                    yield found[1], report


def breaks(old: Path, new: Path) -> list[Finding]:
    comparison = Comparison(old, new)
    return [*comparison.lost_names(), *comparison.changed_macros(), *comparison.changed_types()]
