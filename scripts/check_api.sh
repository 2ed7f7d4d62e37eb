#!/usr/bin/env bash
# Usage: check_api.sh [--add]
# Compares what programs can depend on with the list in api.txt, which may only grow. --add takes in what is new.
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

present=$({
    declarations
    layouts
    nm -D --defined-only build/libamble.so | awk '{ print "symbol " $3 }'
    build/amble settings | awk '/^[a-z]/ { print "setting " $1 }'
    commands
} | sort -u)

lost=$(comm -23 "$list" - <<<"$present")
new=$(comm -13 "$list" - <<<"$present")
if [[ -n $lost ]]; then
    printf '%s: programs may depend on these, which have changed or gone:\n%s\n' "$list" "$lost" >&2
    exit 1
elif [[ ${1:-} == --add ]]; then
    echo "$present" >"$list"
elif [[ -n $new ]]; then
    printf '%s lacks these; once they are fit to keep for ever, run ./dev api --add:\n%s\n' "$list" "$new" >&2
    exit 1
fi
