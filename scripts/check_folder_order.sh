#!/usr/bin/env bash
# Checks that each given file includes only its own folder and those before it. Run it from the project's root.
set -euo pipefail

order='src/base src/math src/pack src/rig src/pose src/world src/mover src/search src/graph src/module
       src/locomotion src/modifiers src/actions src/controllers src/character src/replay src/camera
       bake/support bake/formats bake/rig bake/analysis bake/starter bake/style bake/pipeline
       bench apps/render apps/scenario apps/run apps/playground apps/cli'

awk -v order="${order//$'\n'/ }" '
    # An include names a folder without its tree: "pack/clip.h" is in src/pack.
    BEGIN {
        count = split(order, folders, " ")
        for (rank = 1; rank <= count; rank++) {
            rank_of_folder[folders[rank]] = rank
            name = folders[rank]
            sub(".*/", "", name)
            rank_of_name[name] = rank
        }
    }
    FNR == 1 {
        split(FILENAME, parts, "/")
        folder = parts[1] in rank_of_folder ? parts[1] : parts[1] "/" parts[2]
        own = folder in rank_of_folder ? rank_of_folder[folder] : 0
        if (!own && parts[1] ~ /^(src|bake|apps)$/) {
            print FILENAME ": its folder has no place in scripts/check_folder_order.sh"
            failed = 1
        }
    }
    own && /^#include "/ {
        split($0, words, "[\"/]")
        if (words[2] == ".." || (words[2] in rank_of_name && rank_of_name[words[2]] > own)) {
            print FILENAME ":" FNR ": " folder " may not include from " words[2]
            failed = 1
        }
    }
    END { exit failed }
' "$@"
