#!/bin/sh
# Runs go-msgpack's own tests with this module's package in place of its own. They are
# fetched, and joined with testdata/helpers_test.go. Those that run listen on 127.0.0.1 only.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export GOWORK=off GOFLAGS=-mod=mod

original=$(go mod download -json github.com/hashicorp/go-msgpack/v2@v2.1.5 | sed -n 's/.*"Dir": "\(.*\)",/\1/p')/codec
mkdir codec
cp -R "$original/internal" "$here/codec/codec.go" codec
for name in codec shared raft values values_flex mammoth_generated mammoth2_generated mammoth2_codecgen_generated; do
	cp "$original/${name}_test.go" codec
done
cp "$here/testdata/helpers_test.go" codec
chmod -R u+w codec
cp "$here/go.mod" .
go mod edit -replace "github.com/godwit-codec/godwit=$here/../.."

# These need unexported names, and are cut out:
#   TestBufioDecReader   tests the type bufioDecReader
#   TestAtomic           tests the atomic wrappers around the caches
#   Test*SwallowAndZero  call Decoder.swallow, and look at its reader
#   Test*MaxDepth        compare a field of the error with errMaxDepthExceeded
#   doTestAnonCycle      calls getTypeInfo, and no test calls it
# py_test.go, which needs Python and the build tag x, and gen_test.go, which tests
# codecgen itself, are not copied.
cut='doTestAnonCycle|TestBufioDecReader|TestAtomic|(doTest|TestJson|TestMsgpack)(SwallowAndZero|MaxDepth)'
sed -E -e "/^func ($cut)\(/,/^}/d" -e 's/h\.isBinary\(\)/isBinary(h)/' "$original/codec_test.go" > codec/codec_test.go

go test -vet=off -c -o suite -gcflags='github.com/hashicorp/go-msgpack/v2/codec=-N -l' ./codec
# Each line has how many tests must pass, and the suite's own flags: none; streams and
# reused coders; options, under which four tests skip themselves.
printf '%s\n' '55' '55 -ti=0 -tiw -tr' '51 -ti=256 -tc -te -ts -tl -tx=10 -tm=false' | while read -r expected flags; do
	# shellcheck disable=SC2086 # the flags are words
	./suite -test.v -test.timeout 200s $flags > log 2>&1 || { grep -E -B6 '^ *--- FAIL|^panic' log | cut -c1-300; exit 1; }
	passed=$(grep -c '^--- PASS' log)
	[ "$passed" -ge "$expected" ] || { echo "$passed of go-msgpack's tests passed, want $expected" >&2; exit 1; }
	echo "go-msgpack's own tests: $passed passed $flags"
done
