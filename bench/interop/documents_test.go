package interop

import (
	"bytes"
	"sync"
	"testing"

	fxcbor "github.com/fxamacker/cbor/v2"
	ugorji "github.com/ugorji/go/codec"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/msgpack"
)

var workloads = sync.OnceValue(func() map[string]any {
	return map[string]any{
		"small":           workload.NewSmall(),
		"canada_geometry": must(workload.Load[workload.Canada]("canada_geometry")),
		"citm_catalog":    must(workload.Load[workload.Catalog]("citm_catalog")),
		"golang_source":   must(workload.Load[workload.Source]("golang_source")),
		"string_unicode":  must(workload.Load[workload.Unicode]("string_unicode")),
		"twitter_status":  must(workload.Load[workload.Twitter]("twitter_status")),
		"sparse_structs":  workload.NewSparse(),
		"small_maps":      workload.NewMaps(),
		"integers":        workload.NewIntegers(),
		"times":           workload.NewTimes(),
		"byte_strings":    workload.NewBlobs(),
		"any":             workload.NewDynamic(),
	}
})

func TestWorkloadsCrossBothWays(t *testing.T) {
	for _, p := range append([]pairing{msgpPairing}, reflective...) {
		t.Run(p.name, func(t *testing.T) {
			for name, v := range workloads() {
				p.exchange(t, name, v)
			}
		})
	}
}

func TestWeReadFormsThatWeDoNotWrite(t *testing.T) {
	for _, c := range []struct {
		pairing
		workloads []string
	}{
		{
			pairing{"pre-2013 MessagePack", ours(msgpack.Format), goCodec(new(ugorji.MsgpackHandle)), 0},
			[]string{"twitter_status", "string_unicode", "byte_strings"},
		},
		{
			pairing{"MessagePack without fixints", ours(msgpack.Format), goCodec(new(ugorji.MsgpackHandle), "NoFixedNum"), 0},
			[]string{"integers"},
		},
		{ // ASCII only, since go-codec cuts text into chunks inside characters
			pairing{"indefinite CBOR", ours(cbor.Format), goCodec(new(ugorji.CborHandle), "IndefiniteLength", "TimeRFC3339"), 0},
			[]string{"small", "canada_geometry", "sparse_structs", "small_maps", "byte_strings", "any"},
		},
	} {
		for _, name := range c.workloads {
			if err := send(c.theirs, c.ours, workloads()[name], c.loses); err != nil {
				t.Errorf("%s, %s: %v", c.name, name, err)
			}
		}
	}
}

// RFC 8949 section 4.2.1 allows one encoding of a value, so two libraries that
// follow it agree on every byte. The form of a time is left to applications.
func TestDeterministicCBORMatchesFxamackers(t *testing.T) {
	theirs := fxamacker(fxcbor.CoreDetEncOptions())
	for name, v := range workloads() {
		if name == "small" || name == "times" {
			continue
		}
		if !bytes.Equal(must(godwit.Marshal(cbor.Format, v, godwit.Canonical())), must(theirs.marshal(v))) {
			t.Errorf("%s: the bytes differ", name)
		}
	}
}
