#!/usr/bin/env bash
# Usage: check.sh TARBALL
# Lints the sources. Then installs the tarball outside the checkout, and runs the tests and the demo on that copy.
set -euo pipefail
package=$(cd "$(dirname "$0")/.." && pwd)
build=$package/../../build
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

pinned() {
    echo "$1@$(node -p "require('./package.json').devDependencies['$1']")"
}

cd "$package"
node_modules/.bin/eslint .
node_modules/.bin/tsc --project tsconfig.users.json
others=("$(pinned three)" "$(pinned @pixiv/three-vrm)" "$(pinned playwright-core)")
cp -r demo test "$work"

cd "$work"
echo '{"private": true, "type": "module"}' >package.json
install=(npm install --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error)
export AMBLE_PROGRAM=$build/amble AMBLE_SCREENSHOT=$build/browser.png

# The main entry point must work with nothing else installed.
"${install[@]}" "$1"
[[ ! -e node_modules/three ]]
"$package/node_modules/.bin/tsc" --noEmit --strict --module nodenext --lib es2022,dom --skipDefaultLibCheck \
    node_modules/amble/dist/index.d.ts
node --test --test-reporter=spec test/api.test.js

"${install[@]}" "${others[@]}"
node --test --test-reporter=spec test/three.test.js test/own_character.test.js test/spring_bones.test.js \
    test/demo.test.js
echo "browser: passed; the demo's screenshot is build/browser.png" >&2
