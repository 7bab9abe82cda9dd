package main

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload/message"
)

func init() {
	register(table{name: "retained", title: "Bytes that stay alive for each message from which one short string is kept", measure: measureRetained})
}

// An upload is a message of 2 kB whose only short string is an ID of 10 bytes.
type upload struct {
	ID   string `json:"id"`
	Body string `json:"body"`
}

// The targets, in bytes for each message.
const (
	mostForLoneID = 32   // twice the smallest allocation that holds the ID
	largestChunk  = 1024 // what any one kept string may hold on to
)

func measureRetained(s *settings) (report, error) {
	if len(s.workloads) > 0 {
		return report{}, nil
	}
	n := 1000 * s.rounds
	uploads := []*upload{{ID: "0123456789", Body: strings.Repeat("lorem ipsum ", 170)}}
	objects := message.Values(message.NewMetadata)
	g := grid{{"library", "an ID beside one long string", "target", "a version from object_metadata", "target"}}
	add := func(name string, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error, targets bool) error {
		id, err1 := retained(n, uploads, marshal, unmarshal, func(u *upload) string { return u.ID })
		version, err2 := retained(n, objects, marshal, unmarshal, func(m *message.Metadata) string { return m.ResourceVersion })
		if err := errors.Join(err1, err2); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		atMost := func(most, got float64) string {
			if !targets {
				return ""
			}
			return "at most " + count(most) + verdict(math.Round(got) <= most)
		}
		g.add(name, count(id), atMost(mostForLoneID, id), count(version), atMost(largestChunk, version))
		return nil
	}
	for _, f := range formats {
		marshal := func(v any) ([]byte, error) { return godwit.Marshal(f.format, v) }
		unmarshal := func(data []byte, v any) error { return godwit.Unmarshal(f.format, data, v) }
		if err := add(f.name, marshal, unmarshal, true); err != nil {
			return report{}, err
		}
	}
	err := add("encoding/json", stdjson.Marshal, stdjson.Unmarshal, false)
	return report{summary: []grid{g}}, err
}

// retained decodes n messages, once the type is warm, and returns how much the
// live heap grows for each when only what keep picks is kept.
func retained[T any](n int, values []*T, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error, keep func(*T) string) (float64, error) {
	const warming = 100
	inputs, err := collectOrFail(values, func(v *T) ([]byte, error) { return marshal(v) })
	if err != nil {
		return 0, err
	}
	kept := make([]string, warming+n)
	for i := range kept {
		v := new(T)
		if err := unmarshal(inputs[i%len(inputs)], v); err != nil {
			return 0, err
		}
		kept[i] = keep(v)
	}
	with := liveBytes()
	clear(kept[warming:])
	without := liveBytes()
	runtime.KeepAlive(kept)
	return (with - without) / float64(n), nil
}

func liveBytes() float64 {
	runtime.GC()
	runtime.GC() // what pools hold takes two collections to go
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
