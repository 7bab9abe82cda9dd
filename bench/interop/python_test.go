package interop

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/big"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/msgpack"
)

// commonSamples mirrors COMMON in testdata/peer.py.
var commonSamples = map[string]any{
	"null":            nil,
	"true":            true,
	"least int64":     int64(math.MinInt64),
	"greatest uint64": uint64(math.MaxUint64),
	"float":           0.1,
	"whole float":     3.0,
	"text":            "godwit 🐦 é",
	"bytes":           []byte{0, 0xff, 0xfe},
	"empty bytes":     []byte{},
	"empty list":      []any{},
	"nested":          map[string]any{"a": []any{int64(1), map[string]any{"b": nil}}},
	"integer keys":    map[any]any{int64(1): "one", int64(-300): "less"},
	"whole time":      time.Date(2022, 4, 30, 8, 55, 25, 0, time.UTC),
	"fine time":       time.Date(2022, 4, 30, 10, 55, 25, 123456000, time.FixedZone("", 2*60*60)),
	"old time":        time.Date(1815, 12, 10, 0, 0, 0, 5e8, time.UTC),
	"far time":        time.Date(2600, 1, 1, 0, 0, 0, 0, time.UTC),
}

func bigInt(digits string) *big.Int {
	n, _ := new(big.Int).SetString(digits, 10)
	return n
}

var pythonFormats = []struct {
	name    string
	format  godwit.Format
	samples map[string]any // besides the common ones
}{
	{"msgpack", msgpack.Format, map[string]any{
		"unknown": []any{godwit.Ext{Number: 42, Data: []byte{1, 2, 3}}, godwit.Ext{Number: 0, Data: []byte{}}},
	}},
	{"cbor", cbor.Format, map[string]any{
		"big":          bigInt("18446744073709551616"),
		"huge":         bigInt("1" + strings.Repeat("0", 40)),
		"below int64":  bigInt("-9223372036854775809"),
		"big negative": bigInt("-18446744073709551617"),
		"unknown": []any{
			cbor.Tag{Number: 40000, Content: "payload"},
			cbor.Tag{Number: 1 << 40, Content: cbor.Tag{Number: 999, Content: int64(7)}},
			cbor.Simple(99),
		},
	}},
}

// python returns a function that runs testdata/peer.py, or skips the test.
func python(t *testing.T) func(format, action string, input []byte) ([]byte, error) {
	interpreter := os.Getenv("GODWIT_PYTHON")
	if interpreter == "" {
		t.Skip("GODWIT_PYTHON is unset; point it at a Python that has testdata/requirements.txt installed")
	}
	return func(format, action string, input []byte) ([]byte, error) {
		var complaint strings.Builder
		cmd := exec.CommandContext(t.Context(), interpreter, "testdata/peer.py", format, action)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaint
		out, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("peer.py %s %s: %w: %s", format, action, err, &complaint)
		}
		return out, nil
	}
}

func TestSamplesCrossToAndFromPython(t *testing.T) {
	run := python(t)
	for _, f := range pythonFormats {
		t.Run(f.name, func(t *testing.T) {
			samples := maps.Clone(commonSamples)
			maps.Copy(samples, f.samples)
			for _, opts := range [][]godwit.Option{nil, {godwit.Canonical()}} {
				if _, err := run(f.name, "check", must(godwit.Marshal(f.format, samples, opts...))); err != nil {
					t.Error(err)
				}
			}

			theirs := side{marshal: func(any) ([]byte, error) { return run(f.name, "write", nil) }}
			if err := send(theirs, ours(f.format), &samples, 0); err != nil {
				t.Error(err)
			}

			samples["whole float"] = int64(3)
			_, err := run(f.name, "check", must(godwit.Marshal(f.format, samples)))
			if err == nil || !strings.Contains(err.Error(), "whole float is 3, want 3.0") {
				t.Errorf("Python's check of a wrong sample gave %v", err)
			}
		})
	}
}

func TestWorkloadsComeBackFromPython(t *testing.T) {
	run := python(t)
	type bundle struct {
		Catalog  *workload.Catalog
		Twitter  *workload.Twitter
		Canada   *workload.Canada
		Integers *workload.Integers
		Times    *workload.Times
		Blobs    *workload.Blobs
	}
	all := workloads()
	v := &bundle{
		all["citm_catalog"].(*workload.Catalog), all["twitter_status"].(*workload.Twitter),
		all["canada_geometry"].(*workload.Canada), workload.NewIntegers(), workload.NewTimes(), workload.NewBlobs(),
	}
	for _, f := range pythonFormats {
		throughPython := side{marshal: func(v any) ([]byte, error) {
			return run(f.name, "echo", must(godwit.Marshal(f.format, v)))
		}}
		if err := send(throughPython, ours(f.format), v, 0); err != nil {
			t.Errorf("%s: %v", f.name, err)
		}
	}
}
