// Command boltlog writes a fixed Raft log to a raft-boltdb file, or checks that a file
// holds it. It prints a hash of the stored entries' bytes.
//
//	boltlog write|check old|new FILE
//
// The second word is the format of times.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"reflect"
	"time"

	"github.com/hashicorp/raft"
	raftboltdb "github.com/hashicorp/raft-boltdb/v2"
	"go.etcd.io/bbolt"
)

func entries() (logs []*raft.Log) {
	zones := []*time.Location{time.UTC, time.Local, time.FixedZone("", 19800), time.FixedZone("", -8*3600)}
	for i := range 300 {
		entry := &raft.Log{Index: uint64(i + 1), Term: 1 << (i % 64), Type: raft.LogType(i % 6)}
		if i%5 > 0 {
			entry.Data = bytes.Repeat([]byte{byte(i)}, (i%5-1)*i*i/4)
			entry.AppendedAt = time.Unix(int64(i)<<(i%27), int64(i%3)*333_333_333).In(zones[i%len(zones)])
		}
		if i%7 == 0 {
			entry.Extensions = []byte("extension")
		}
		logs = append(logs, entry)
	}
	return logs
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	writes, newTimes, path := os.Args[1] == "write", os.Args[2] == "new", os.Args[3]
	store, err := raftboltdb.New(raftboltdb.Options{Path: path, NoSync: true, MsgpackUseNewTimeFormat: newTimes})
	must(err)
	if writes {
		must(store.StoreLogs(entries()))
	}
	for _, want := range entries() {
		var got raft.Log
		must(store.GetLog(want.Index, &got))
		_, gotOffset := got.AppendedAt.Zone()
		_, wantOffset := want.AppendedAt.Zone()
		if got.AppendedAt.Equal(want.AppendedAt) && (newTimes || gotOffset == wantOffset) {
			got.AppendedAt = want.AppendedAt
		}
		if !reflect.DeepEqual(&got, want) {
			log.Fatalf("entry %d is %.200v, want %.200v", want.Index, fmt.Sprint(got), fmt.Sprint(*want))
		}
	}
	must(store.Close())

	db, err := bbolt.Open(path, 0o600, nil)
	must(err)
	hash := sha256.New()
	must(db.View(func(tx *bbolt.Tx) error {
		return tx.Bucket([]byte("logs")).ForEach(func(_, entry []byte) error {
			_, err := hash.Write(entry)
			return err
		})
	}))
	fmt.Printf("%x\n", hash.Sum(nil))
}
