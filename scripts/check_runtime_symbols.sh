#!/usr/bin/env bash
# Checks that the runtime library has no writable globals, and takes from libc only what is listed here.
# What is left out matters most: libm's transcendentals and qsort give different results on different platforms.
set -euo pipefail
library=$1

allowed='malloc|free|mem(cpy|move|set|cmp|chr)|str(len|cmp|ncmp|chr|error)|v?snprintf'
allowed+='|f(open|close|read|seek|tell|error)|__errno_location'
allowed+='|(sqrt|floor|fabs|copysign)f?'                      # IEEE 754 defines these exactly.
allowed+='|__cpu_.*|__stack_chk_.*|__.*_chk|_GLOBAL_OFFSET_TABLE_' # The compiler adds these.

nm --format=sysv "$library" | awk -F ' *[|] *' -v allowed="^($allowed)\$" '
    /^Symbols from / { object = $0; gsub(/.*\[|\].*/, "", object) }
    NF < 7 { next }
    $7 == "*UND*" { wanted[$1] = object; next }
    { defined[$1] = 1; total++ }
    $7 ~ /^(\.data|\.bss|\.tdata|\.tbss|\*COM\*)/ && $7 !~ /^\.data\.rel\.ro/ {
        print object ": " $1 " is a writable global"
        failed = 1
    }
    END {
        for (name in wanted) {
            if (!(name in defined) && name !~ allowed) {
                print wanted[name] ": the runtime may not call " name
                failed = 1
            }
        }
        exit failed || !total
    }
'
