package msgpack_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
)

// A vector has its encodings, and its value under a key that names the kind.
type vector map[string]any

func (v vector) value() any {
	for _, kind := range []string{"bool", "number", "string", "array", "map"} {
		if x, ok := v[kind]; ok {
			return withNumbers(x)
		}
	}
	parts, _ := withNumbers(v["timestamp"]).([]any)
	switch {
	case v["bignum"] != nil:
		return withNumbers(json.Number(v["bignum"].(string)))
	case v["binary"] != nil:
		return testkit.Hex(v["binary"].(string))
	case v["timestamp"] != nil:
		return time.Unix(parts[0].(int64), parts[1].(int64)).UTC()
	case v["ext"] != nil:
		parts = withNumbers(v["ext"]).([]any)
		return msgpack.Ext{Number: int(parts[0].(int64)), Data: testkit.Hex(parts[1].(string))}
	}
	return nil
}

// withNumbers gives each json.Number in v the type that MessagePack decodes it to.
func withNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return n
		}
		if n, err := strconv.ParseUint(string(v), 10, 64); err == nil {
			return n
		}
		f, _ := v.Float64()
		return f
	case []any:
		for i := range v {
			v[i] = withNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withNumbers(v[key])
		}
	}
	return v
}

func TestPublicVectors(t *testing.T) {
	var groups map[string][]vector
	testkit.Vectors(t, "msgpack-test-suite.json", &groups)
	checked := 0
	for _, vectors := range groups {
		for _, v := range vectors {
			want := v.value()
			var encodings [][]byte
			for _, listed := range v["msgpack"].([]any) {
				hex := listed.(string)
				encodings = append(encodings, testkit.Hex(hex))
				if isFloat := hex[:2] == "ca" || hex[:2] == "cb"; !isFloat {
					pair.ReadsAny(t, hex, want)
				}
				if want != nil {
					pair.Reads(t, hex, want)
				}
				checked++
			}
			got, err := pair.Marshal(t, want)
			if !slices.ContainsFunc(encodings, func(e []byte) bool { return bytes.Equal(e, got) }) {
				t.Errorf("%v: got %x, %v; want one of %x", want, got, err, encodings)
			}
		}
	}
	if checked < 200 {
		t.Errorf("the file has only %d encodings", checked)
	}
}
