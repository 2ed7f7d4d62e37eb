#!/usr/bin/env bash
# Usage: judge.sh JOBS [WORD]
# Runs the rows of judge.txt, or only those that hold the word, with the tools and the scenarios that lie beside
# AMBLE_TEST_DATA.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$AMBLE_TEST_DATA"
amble=$root/build/amble
results=$root/build/judge

judge_row() {
    local name=$1 controllers folders folder file scenarios=()
    IFS=, read -ra controllers <<<"$2"
    IFS=, read -ra folders <<<"$3"
    for folder in "${folders[@]}"; do
        [[ $folder != -* ]] || continue
        [[ ! -d ../scenarios/$folder ]] || folder+='/*'
        for file in ../scenarios/$folder.json; do
            [[ ,$3, == *",-${folder%/*}/$(basename "$file" .json),"* ]] || scenarios+=("$file")
        done
    done
    local playing=(--amble "$amble" --pack "$results/$name.amble")
    # A body plays the starter pack's clips. The judge has no --body, so a script adds it.
    if [[ " $* " == *" --body-only "* ]]; then
        printf '#!/usr/bin/env bash\nexec %q "$@" --body %q\n' "$amble" "$results/$name.amble" >"$results/$name.sh"
        chmod +x "$results/$name.sh"
        playing=(--amble "$results/$name.sh")
    fi
    "$amble" bake "${@:4}" --quiet -o "$results/$name.amble" &&
        python3 ../tools/judge.py "${scenarios[@]}" "${controllers[@]/#/--controller=}" "${playing[@]}"
}

# A row's output is shown whole when it ends, so that rows that run together do not mix.
if [[ $1 == --row ]]; then
    verdict=passed
    judge_row "${@:2}" >"$results/$2.log" 2>&1 || verdict=FAILED
    printf '== %s\n%s\n== %s %s in %d s\n' "${*:2}" "$(<"$results/$2.log")" "$2" "$verdict" "$SECONDS"
    [[ $verdict == passed ]]
    exit
fi

mkdir -p "$results"
rows=$(sed -E '/^(#|$)/d' "$root/scripts/judge.txt" | grep -F -- "${2:-}") || {
    echo "dev: no row of scripts/judge.txt holds \"$2\"" >&2
    exit 2
}
xargs -P "$1" -L 1 "$root/scripts/judge.sh" --row <<<"$rows" || {
    echo "dev: the judge failed" >&2
    exit 1
}
