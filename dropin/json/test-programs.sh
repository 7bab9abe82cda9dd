#!/usr/bin/env bash
# Runs the tests of two programs with their import of encoding/json changed to this package.
# They use no network but loopback.
set -euo pipefail
cd "$(dirname "$0")"

package=$(go list .)
root=$(cd ../.. && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GOWORK=off GOFLAGS=-mod=mod

# check MODULE@VERSION LEAST fails unless at least LEAST tests and subtests pass, and none fails.
check() (
	cd "$work"
	cp -R "$(go mod download -json "$1" | sed -n 's/^\t"Dir": "\(.*\)",$/\1/p')" "${1##*/}"
	chmod -R u+w .
	cd "${1##*/}"
	grep -rlZ --include='*.go' '"encoding/json"' . | xargs -0 sed -i "s|\"encoding/json\"|\"$package\"|"
	go mod edit -go 1.26 -require "${package%/dropin/json}@v0.0.0" -replace "${package%/dropin/json}=$root"
	go test -vet=off -count 1 -timeout 200s -v ./... >log 2>&1 || { grep -v -e '^=== ' -e '--- PASS' log; exit 1; }
	passed=$(grep -c -e '--- PASS' log)
	echo "$1: $passed tests and subtests pass"
	((passed >= $2)) || { echo "expected at least $2" >&2; exit 1; }
)

check github.com/itchyny/gojq@v0.12.21 1278
check github.com/sourcegraph/jsonrpc2@v0.2.5 59
