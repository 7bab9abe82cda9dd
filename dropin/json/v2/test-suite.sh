#!/usr/bin/env bash
# Runs the tests of the toolchain's encoding/json/v2 against this package. It needs Go 1.27.
#
# The tests use unexported names, so they stay in their package. A scratch module holds a
# copy of GOROOT's encoding/json and a copy of Godwit that imports it, and there the tests'
# calls of Marshal, MarshalWrite, Unmarshal and UnmarshalRead are turned to the stand-in.
# The other functions are the standard's own, and are called as they are.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../../..
goroot=$(go env GOROOT)
module=github.com/godwit-codec/godwit
work=${TMPDIR:-/tmp}/godwit-json-v2-$$
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/std"

cp "$root/go.mod" "$work"
(cd "$root" && go list -deps -f "{{if .Module}}{{.ImportPath}}{{end}}" ./dropin/json/v2) | while read -r package; do
	mkdir -p "$work/${package#"$module"/}"
	find "$root/${package#"$module"/}" -maxdepth 1 -type f ! -name '*_test.go' -exec cp -t "$work/${package#"$module"/}" {} +
done
cp -r "$goroot/src/encoding/json" "$goroot/src/internal/zstd" "$work/std"
chmod -R u+w "$work"
cd "$work"
sed -i 's/^go 1.26$/go 1.27/' go.mod
v2=std/json/v2
rm $v2/{arshal_time,errors,fields,fold,fuzz,inline,intern}_test.go # of unexported functions only
find . -name '*.go' -exec sed -i -E \
	"s#^(import |\s+)(\w+ )?\"(encoding/(json[a-z0-9/]*)|internal/(zstd))\"#\1\2\"$module/std/\4\5\"#" {} +

sed -i -E 's/([^.[:alnum:]])(Marshal|MarshalWrite|Unmarshal|UnmarshalRead)\(/\1StandIn\2(/g' $v2/arshal_test.go
sed -i "s#\"$module/std/json/v2\"#\"$module/dropin/json/v2\"#" $v2/{bench,example*}_test.go
cp "$here/testdata/hooks.go.txt" $v2/hooks_test.go
cp "$here/testdata/main.go.txt" $v2/main_test.go

# TestUintSet, TestBenchmarkSlowStreamingDecode and TestBenchmarkTextValue never reach the stand-in.
go test -vet=off -short -timeout 200s -v -skip 'TestUintSet|SlowStreaming|TextValue' ./$v2 >log 2>&1 ||
	{ grep -Ev '^\s*(=== |--- PASS)' log | head -100; exit 1; }
passed=$(grep -c -- '--- PASS' log)
echo "$passed tests and subtests passed"
grep '^engine:' log
((passed >= 1100)) || { echo "too few tests ran"; exit 1; }
