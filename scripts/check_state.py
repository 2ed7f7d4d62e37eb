#!/usr/bin/env python3
"""Checks a character's layout, as Clang reports it: check_state.py CHECK_PLATFORM PACK

The state must have no padding, whose bytes would differ between equal states; no pointers or other fields whose
size depends on the platform; and no field but floats that a snapshot's validator (src/base/validator.h) passes over.
"""

import math
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SIZES = {"float": 4, "double": 8, "int": 4, "_Bool": 1, "char": 1}
SIZES |= {f"{sign}int{bits}_t": bits // 8 for sign in ("", "u") for bits in (8, 16, 32, 64)}
SIZES |= {"BoneMask": 4}

# These are only ever zeroed whole and written field by field, so their padding stays zero.
NEVER_ASSIGNED = {"Cosmetic", "Gameplay", "MatchingInstance", "Search"}

Layouts = dict[str, tuple[int, list[tuple[int, str, str]]]]


def read_layouts(source: Path) -> Layouts:
    """Gives the size of each struct that a source file uses, and its fields as (offset, type, name)."""
    command = ["clang", "-fsyntax-only", "-Xclang", "-fdump-record-layouts", "-Iinclude", "-Isrc", str(source)]
    dump = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    layouts: Layouts = {}
    for block in dump.split("*** Dumping AST Record Layout")[1:]:
        name = re.findall(r"\| (\S.*)", block)[0]
        fields = re.findall(r"(\d+) \|   (\S.*) (\w*)$", block, re.MULTILINE)
        layouts[plain(name)] = int(re.findall(r"sizeof=(\d+)", block)[0]), [(int(o), t, n) for o, t, n in fields]
    return layouts


def plain(type_name: str) -> str:
    """A struct with no name goes by its place in the source."""
    place = re.search(r" at (\S+)\)", type_name)
    return place[1] if place else re.sub(r"^(struct|union) ", "", type_name)


def check(layouts: Layouts, type_name: str, offset: int, path: str, named: str, faults: set[str]) -> int:
    """Returns the type's size."""
    count = math.prod(int(length) for length in re.findall(r"\[(\d+)\]", type_name))
    item = plain(re.sub(r"\s*\[\d+\]", "", type_name))
    if item in layouts:
        size, fields = layouts[item]
        for start in range(offset, offset + count * size, size):
            end, last = 0, ""
            for place, field_type, name in [*fields, (size, "", "")]:
                if place > end and item not in NEVER_ASSIGNED:
                    faults.add(f"{item} has {place - end} bytes of padding after `{last}`: add a field `unused`")
                if field_type:
                    length = check(layouts, field_type, start + place, f"{path}.{name}", named, faults)
                    end, last = max(end, place + length), name
        return count * size
    if item not in SIZES:
        faults.add(f"{path} has the type {item}, whose size may differ between platforms")
        return count * 4
    size = count * SIZES[item]
    if item != "float" and not re.search(r"\.unused\w*$", path) and "0" in named[offset:offset + size]:
        faults.add(f"{path} is not named to the validator")
    return size


def module_states() -> dict[str, tuple[Layouts, dict[str, str]]]:
    """For each module's name, its source's layouts, and the types of its gameplay and cosmetic state."""
    states = {}
    for source in (ROOT / "src").rglob("*.c"):
        text = source.read_text()
        types = dict(re.findall(r"\.(gameplay|cosmetic)_size = sizeof\((\w+)\)", text))
        if types:
            states[re.findall(r'\.name = "(\w+)"', text)[-1]] = read_layouts(source), types
    return states


def main() -> int:
    lines = subprocess.run([*sys.argv[1:], "validator"], capture_output=True, text=True, check=True).stdout
    header = read_layouts(ROOT / "src/character/modules.c")
    states = module_states()
    unchecked = set(states)
    faults: set[str] = set()
    for line in lines.splitlines():
        *modules, named = line.split()
        check(header, "amble_character", 0, "character", named, faults)
        for name, gameplay, cosmetic in (module.split(":") for module in modules):
            layouts, types = states.get(name, ({}, {}))
            unchecked.discard(name)
            for kind, state in types.items():
                check(layouts, state, int(gameplay if kind == "gameplay" else cosmetic), state, named, faults)
    faults.update(f"no archetype runs the module {name}" for name in unchecked)
    for fault in sorted(faults):
        print(f"check_state: {fault}", file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
