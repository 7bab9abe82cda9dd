#!/bin/sh
# Runs raft's own tests of its transport and its encoding, unedited, with this module in
# place of go-msgpack. Then has raft-boltdb write a log with each library and open it with the other.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
raft=github.com/hashicorp/raft
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export GOWORK=off GOFLAGS=-mod=mod

cp "$here/testdata/boltlog/main.go" .
cat > go.mod <<END
module rafttest

go 1.26

require (
	$raft v1.8.0
	$raft-boltdb/v2 v2.3.1
	github.com/hashicorp/go-msgpack/v2 v2.1.5
	go.etcd.io/bbolt v1.3.5
)
END
# raft-boltdb needs a package that later versions of go-metrics lack.
go mod edit -replace github.com/hashicorp/go-metrics=github.com/hashicorp/go-metrics@v0.5.4
go build -o theirs .
go mod edit -replace "github.com/hashicorp/go-msgpack/v2=$here" -replace "github.com/godwit-codec/godwit=$here/../.."
go build -o ours .
go list -deps $raft | grep -qx github.com/godwit-codec/godwit/dropin/hashicorp/codec || { echo "raft does not use Godwit" >&2; exit 1; }

# These tests listen on and dial localhost only. Those named TestTCPTransport_* are left
# out, since they listen on every interface and encode nothing.
tests='^Test(NetworkTransport_|MsgpackEncode|Configuration_encodeDecode)'
expected=16
go test -vet=off -count 1 -timeout 200s -v -run "$tests" $raft > log || { cat log; exit 1; }
passed=$(grep -c '^--- PASS' log)
[ "$passed" -ge $expected ] || { echo "$passed of raft's tests passed, want $expected" >&2; exit 1; }
echo "raft's own tests: $passed passed"

for times in old new; do
	by_theirs=$(./theirs write $times theirs-$times.db)
	by_ours=$(./ours write $times ours-$times.db)
	./ours check $times theirs-$times.db > /dev/null
	./theirs check $times ours-$times.db > /dev/null
	[ "$by_ours" = "$by_theirs" ] || { echo "the logs with $times times differ in their bytes" >&2; exit 1; }
	echo "raft-boltdb, $times times: each side opens the other's log, and the entries have the same bytes"
done
