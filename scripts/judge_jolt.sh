#!/usr/bin/env bash
# Usage: judge_jolt.sh JOBS PHYSICS...
# Judges the terrain and action scenarios that lie beside AMBLE_TEST_DATA, on every controller, as build/amble-jolt
# plays them with each of those values of --physics.
set -euo pipefail
script=$(cd "$(dirname "$0")" && pwd)/judge_jolt.sh

case $1 in
run) # The judge passes no options of ours to the program, so this script stands in for the program.
    exec "${script%/*}/../build/amble-jolt" "$@" --physics "$AMBLE_PHYSICS"
    ;;
--row)
    cd "$AMBLE_TEST_DATA/.."
    AMBLE_PHYSICS=$2 python3 tools/judge.py scenarios/terrain scenarios/actions --controller "$3" --amble "$script" |
        sed "s/^/$2, $3: /"
    ;;
*)
    for physics in "${@:2}"; do
        printf '%s\n' "$physics "{matching,layered,distance}
    done | xargs -P "$1" -L 1 "$script" --row || {
        echo "dev: the judge failed on Jolt" >&2
        exit 1
    }
    ;;
esac
