#!/usr/bin/env bash
# Checks the includes of the given files. Run it from the project's root.
#
# - A file includes only its own folder and those before it in the order below. A folder that is not listed
#   counts as the nearest listed one that holds it.
# - An include names exactly one file, and does not climb with "..".
# - No units include each other in a circle. A unit is a source file with the header of the same name.
set -euo pipefail

order='src/base src/math src/pack src/rig src/pose src/world src/mover src/search src/retarget src/graph src/montage
       src/module src/locomotion src/modifiers src/actions src/controllers src/game src/character
       src/save src/network src/replay src/camera
       bake/core/support bake/core/scene bake/core/rig bake/core/analysis bake/core/starter bake/core/style
       bake/core/pipeline
       bake/formats/io bake/formats/json bake/formats/common bake/formats/bvh bake/formats/gltf bake/formats/fbx
       bake/formats bake/formats/manifest bake/formats/driver
       bench apps/render apps/scenario apps/run apps/playground apps/cli'
include_path='src bake bench apps'

edges=$(mktemp)
trap 'rm -f "$edges"' EXIT
status=0

awk -v order="${order//$'\n'/ }" -v include_path="$include_path" -v edges="$edges" '
    function listed_folder(path) {
        while (sub("/[^/]*$", "", path))
            if (path in rank)
                return path
        return ""
    }
    function unit(path) {
        sub("[.][^./]*$", "", path)
        return path
    }
    function exists(path,    line, result) {
        result = (getline line <path)
        close(path)
        return result >= 0
    }
    function fail(message) {
        print FILENAME ":" FNR ": " message
        failed = 1
    }
    BEGIN {
        for (i = split(order, folders, " "); i > 0; i--)
            rank[folders[i]] = i
        root_count = split(include_path, roots, " ")
    }
    FNR == 1 {
        own = listed_folder(FILENAME)
        if (own == "" && FILENAME ~ "^(src|bake|apps)/")
            fail("its folder is not listed in scripts/check_folder_order.sh")
        roots[0] = FILENAME
        sub("/[^/]*$", "", roots[0])
    }
    own != "" && /^#include "/ {
        split($0, words, "\"")
        name = words[2]
        if (name ~ "(^|/)[.][.]/") {
            fail(name " climbs out of its folder")
            next
        }
        found = ""
        for (i = 0; i <= root_count; i++) {
            path = roots[i] "/" name
            if (path == found || !exists(path))
                continue
            if (found != "")
                fail(name " could be " found " or " path)
            found = path
        }
        folder = listed_folder(found)
        if (folder == "")
            next
        if (rank[folder] > rank[own])
            fail(own " may not include from " folder)
        print unit(FILENAME), unit(found) >edges
    }
    END { exit failed }
' "$@" || status=1

# tsort names the units of each circle on standard error.
if ! circles=$(LC_ALL=C tsort "$edges" 2>&1 >/dev/null); then
    sed -e 's/^tsort: .*loop.*/These units include each other in a circle:/' -e 's/^tsort: /    /' <<<"$circles"
    status=1
fi
exit "$status"
