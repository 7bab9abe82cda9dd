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

# This one closes the server's streams without waiting for it to accept the connection, so it
# fails about one run in nine with go-msgpack itself. That failure alone earns another try.
racy='^TestNetworkTransport_AppendEntriesPipeline_CloseStreams$'
lost_race='expected an error due to the streams being closed'

raft_test() { go test -vet=off -count 1 -timeout 200s -v "$@" $raft; }

tries=1
until raft_test -run "$racy" > log; do
	grep -q "$lost_race" log && [ $tries -lt 20 ] || { cat log; exit 1; }
	tries=$((tries + 1))
done
raft_test -run "$tests" -skip "$racy" >> log || { cat log; exit 1; }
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
