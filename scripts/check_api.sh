#!/usr/bin/env bash
# Usage: check_api.sh [--add]
# Compares what programs can depend on with the list in api.txt. An entry may change or go only if the upgrade table
# under "Unreleased" in CHANGELOG.md names it. --add then brings the list up to date.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/.."
list=scripts/api.txt

dump() {
    printf '#include "%s"\n' include/amble/*.h |
        clang -std=c11 --target=x86_64-linux-gnu -ffreestanding -Iinclude -fsyntax-only -fno-color-diagnostics \
            -Xclang "$1" -x c -
}

declarations() {
    dump -ast-dump | awk -F "'" '
        function last_word(text, words) { return words[split(text, words, " ")] }
        /FunctionDecl/ && last_word($1) ~ /^amble_/ { print "function " last_word($1) ": " $2 }
        /EnumConstantDecl/ { constant = last_word($1) }
        /value: Int/ && constant ~ /^AMBLE_/ { print "constant " constant " = " last_word($0); constant = "" }'
}

# Only a struct that starts with its size may gain fields, so the others have their sizes listed.
layouts() {
    dump -fdump-record-layouts-complete | awk '
        / \| struct / { name = $4; fields = 0 }
        name !~ /^amble_/ { next }
        / \|   [^ ]/ {
            if (fields++ == 0)
                grows = $NF == "size"
            offset = $1
            sub(/.*\|   /, "")
            print "field " name " at " offset ": " $0
        }
        /sizeof=/ && !grows { sub(/.*sizeof=/, ""); print "size " name " = " $0 + 0 }'
}

commands() {
    local command
    for command in $(build/amble --help | awk '/^  [a-z]/ { print $1 }'); do
        echo "command $command"
        build/amble "$command" --help | sed -nE 's/^  ((-[a-z]), )?(--[a-z-]+).*/\2 \3/p' | xargs -n 1 echo option "$command"
    done
}

# Each `code span` in the "What changed" column of the Unreleased upgrade table.
explained_names() {
    awk -F '|' '
        /^## / { unreleased = $0 == "## Unreleased" }
        /^##+ / { upgrading = unreleased && $0 == "### Upgrading" }
        upgrading && /^\|/ {
            count = split($2, spans, "`")
            for (i = 2; i < count; i += 2)
                print spans[i]
        }' CHANGELOG.md
}

# Puts before each entry, with a tab, the name that the changelog must use: amble_tick, amble_input.facing,
# feet.look_ahead, "amble run" or "amble run --record".
with_names() {
    awk 'NF {
        name = $2
        sub(/:$/, "", name)
        if ($1 == "field")
            name = name "." $NF
        else if ($1 == "command" || $1 == "option")
            name = "amble " name ($1 == "option" ? " " $3 : "")
        print name "\t" $0
    }'
}

# Keeps the named entries that the changelog leaves unexplained. A struct's name covers all of its fields.
unexplained() {
    awk -F '\t' '
        FILENAME == ARGV[1] { explained[$0]; next }
        { struct = $1; sub(/\..*/, "", struct) }
        !($1 in explained) && !($2 ~ /^field / && struct in explained) { print "  `" $1 "`: " $2 }
    ' <(explained_names) -
}

present=$({
    declarations
    layouts
    nm -D --defined-only build/libamble.so | awk '{ print "symbol " $3 }'
    build/amble settings | awk '/^[a-z]/ { print "setting " $1 }'
    commands
} | sort -u)

lost=$(comm -23 "$list" - <<<"$present" | with_names)
breaks=$(printf %s "$lost" | unexplained)
# The new form of a changed entry is part of that break, and no addition.
added=$(comm -13 "$list" - <<<"$present" | with_names |
    awk -F '\t' 'FILENAME == ARGV[1] { changed[$1]; next } !($1 in changed) { print $2 }' <(echo "$lost") -)

if [[ -n $breaks ]]; then
    cat >&2 <<END
$list: programs may depend on these, which have changed or gone, and CHANGELOG.md does not explain it:
$breaks
Restore each, or name it as above in the "What changed" column of the upgrade table under "Unreleased".
END
    exit 1
elif [[ ${1:-} == --add ]]; then
    echo "$present" >"$list"
elif [[ -n $added ]]; then
    printf '%s lacks these; once they are fit to release, run ./dev api --add:\n%s\n' "$list" "$added" >&2
    exit 1
elif [[ -n $lost ]]; then
    printf '%s: CHANGELOG.md explains these breaks; run ./dev api --add before the release:\n%s\n' "$list" \
        "$(cut -f 2 <<<"$lost")" >&2
fi
