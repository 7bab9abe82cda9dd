#!/bin/sh
# Runs gin's own MessagePack tests, unedited, with this module in place of go-codec.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
gin=github.com/gin-gonic/gin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat > go.mod <<END
module gintest

go 1.26

require $gin v1.12.0

replace github.com/ugorji/go/codec => "$here"

replace github.com/godwit-codec/godwit => "$here/../.."
END
export GOWORK=off GOFLAGS=-mod=mod

for package in render binding; do
	go list -deps "$gin/$package" > deps
	grep -qx github.com/godwit-codec/godwit/codec deps || { echo "$package does not use Godwit" >&2; exit 1; }
	go test -count 1 -v -run '(?i)msgpack' "$gin/$package" > log || { cat log; exit 1; }
	grep '^--- PASS' log || { echo "$package ran no MessagePack test" >&2; exit 1; }
done
