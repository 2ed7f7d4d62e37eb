#!/usr/bin/env bash
# Usage: judge_jolt.sh JOBS PHYSICS [ARGUMENT...]
# Judges the terrain and action scenarios that lie beside AMBLE_TEST_DATA, played by build/amble-jolt with that
# value of --physics, on each controller. Further arguments go to the judge.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

# The judge passes no options of ours to the program, so this script stands in for the program.
if [[ $1 == run ]]; then
    exec "$root/build/amble-jolt" "$@" --physics "$AMBLE_PHYSICS"
fi

cd "$AMBLE_TEST_DATA/.."
printf '%s\n' matching layered distance | AMBLE_PHYSICS=$2 xargs -P "$1" -I CONTROLLER python3 tools/judge.py \
    scenarios/terrain scenarios/actions --controller CONTROLLER --amble "$root/scripts/judge_jolt.sh" "${@:3}"
