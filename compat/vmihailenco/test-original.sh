#!/bin/sh
# Runs the tests of github.com/vmihailenco/msgpack/v5, unedited, against this module.
# None is excluded.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
original=github.com/vmihailenco/msgpack/v5
expected=60 # tests, subtests and examples
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export GOWORK=off GOFLAGS=-mod=mod

go mod download "$original@v5.4.1"
cp "$(go env GOMODCACHE)/$original@v5.4.1"/*_test.go .
cat > go.mod <<END
module originaltest

go 1.26

require (
	$original v5.4.1
	github.com/stretchr/testify v1.6.1
)

replace $original => "$here"

replace github.com/godwit-codec/godwit => "$here/../.."
END

go list -deps -test . > deps
grep -qx github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack deps || { echo "the tests do not use Godwit" >&2; exit 1; }
go test -count 1 -vet=off -timeout 200s -v "$@" . > log || { grep -v -e '^=== ' -e '--- PASS' log; exit 1; }
passed=$(grep -c -e '--- PASS' log)
echo "$passed tests of $original passed"
[ "$passed" -ge "$expected" ] || { echo "expected $expected" >&2; exit 1; }
