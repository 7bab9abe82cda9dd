#!/usr/bin/env bash
# Runs the tests of the toolchain's encoding/json on this package. They are laid over this
# folder, with error literals that set unexported fields turned into calls.
set -euo pipefail
cd "$(dirname "$0")"

least=103 # not counting subtests
[[ $(go env GOVERSION) == go1.26* ]] || least=119
package=$(go list .)
source=$(go env GOROOT)/src/encoding/json
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# lay PATH FILE puts FILE, or nothing if that is empty, at PATH in this folder.
overlay=
lay() { overlay+="${overlay:+,}\"$PWD/$1\":\"$2\""; }

for name in *_test.go; do lay "$name" ""; done
for shim in testdata/*_test.go; do lay "${shim#*/}" "$PWD/$shim"; done
cp "$source/internal/jsontest/testcase.go" "$work/testcase.go"
lay internal/jsontest/testcase.go "$work/testcase.go"

for name in $(go list -f '{{join .TestGoFiles " "}} {{join .XTestGoFiles " "}}' encoding/json); do
	case $name in
	fold_test.go) continue ;;   # FuzzEqualFold tests the unexported foldName
	tags_test.go) continue ;;   # TestTagParsing tests the unexported parseTag
	*bench_test.go) continue ;; # benchmarks only
	esac
	sed -e "s|\"encoding/json\"|\"$package\"|" -e "s|\"encoding/json/internal/|\"$package/internal/|" "$source/$name" |
		gofmt -r '&SyntaxError{msg: a, Offset: b} -> newSyntaxError(a, b)' |
		gofmt -r '&SyntaxError{a, b} -> newSyntaxError(a, b)' |
		gofmt -r '&MarshalerError{a, b, c} -> newMarshalerError(a, b, c)' >"$work/$name"
	lay "standard_$name" "$work/$name"
done
echo "{\"Replace\":{$overlay}}" >"$work/overlay.json"

go test -overlay "$work/overlay.json" -vet=off -count 1 -timeout 200s -v "$@" . >"$work/log" 2>&1 ||
	{ grep -v -e '^=== ' -e '--- PASS' "$work/log"; exit 1; }
passed=$(grep -c '^--- PASS' "$work/log")
grep -e '--- SKIP' "$work/log" || true
echo "$(go env GOVERSION): $passed tests of encoding/json pass, $(grep -c -e '--- PASS' "$work/log") with their subtests"
((passed >= least)) || { echo "expected at least $least" >&2; exit 1; }
