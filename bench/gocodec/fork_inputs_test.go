package gocodec

import (
	"bufio"
	"fmt"
	"io"
	"net/rpc"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/godwit-codec/godwit/dropin/hashicorp/codec"
	fork "github.com/hashicorp/go-msgpack/v2/codec"
)

// endsWith shows whether decoding two values from source fails with want itself.
func endsWith(want error, source func() io.Reader) func(*side, any) outcome {
	return func(s *side, h any) outcome {
		d := s.decoder(source(), h)
		return outcome{result: fmt.Sprint(d.Decode(new(any)) == want, d.Decode(new(any)) == want)}
	}
}

type stamped struct{ AppendedAt time.Time }

var forkAgreements = []probe{
	{"a Raft log entry", "msgpack", nil, reads[stamped]("81aa417070656e6465644174af010000000edce5e80000000000ffff")},
	{"a zone with seconds", "msgpack", options{"TimeNotBuiltin": true}, writes(just(stamped{time.Unix(0, 0).In(time.FixedZone("", 61))}))},
	{"a timestamp under TimeNotBuiltin", "msgpack", options{"TimeNotBuiltin": true}, reads[stamped]("81aa417070656e6465644174a400000001")},
	{"the same, outermost", "msgpack", options{"TimeNotBuiltin": true}, reads[time.Time]("a400000001")},
	{"2^63 into int64", "msgpack", nil, reads[int64]("cf8000000000000000")},
	{"a float into an integer", "msgpack", nil, reads[[]int]("91cb4000000000000000")},
	{"surplus bytes", "msgpack", nil, reads[[2]byte]("a3010203")},
	{"nil clears a pointer", "msgpack", nil, readsInto("81a44e657874c0", func(*side) any { return &Recursive{Next: new(Recursive)} })},
	{"nil deletes a key", "msgpack", options{"DeleteOnNilMapValue": true}, readsInto("81a161c0", func(*side) any { return map[string]int{"a": 1, "b": 2} })},
	{"a slice that regrows", "msgpack", nil, readsInto("928080", func(*side) any { return &[]Inner{{A: 1}} })},
	{"a slice by value", "msgpack", nil, readsInto("93010203", func(*side) any { return []int{8, 9} })},
	{"nil into nothing", "msgpack", nil, readsInto("c0", just(nil))},
	{"nil into a Raw", "msgpack", nil, readsInto("c0", func(s *side) any { return reflect.New(s.raw).Interface() })},
	{"a reflect.Value", "msgpack", nil, writes(just(reflect.ValueOf(Inner{A: 1})))},
	{"loose numbers", "json", nil, reads[[]int](`["+1","007",1e2,"",-0]`)},
	{"loose escapes", "json", nil, reads[struct{ A, B string }](`{"A":"\u12xyz","B":"\udc49\u0430z"}`)},
	{"the deepest nesting", "msgpack", nil, reads[any](nested(1023))},
	{"too deep", "msgpack", nil, reads[any](nested(1024))},
	{"MaxDepth in a skipped value", "msgpack", options{"MaxDepth": 3}, reads[Inner]("81a178" + nested(2))},
	{"a cut value", "msgpack", nil, endsWith(io.EOF, func() io.Reader { return strings.NewReader("\x92\x01") })},
	{"a cut stream", "msgpack", nil, endsWith(io.ErrUnexpectedEOF, func() io.Reader {
		return bufio.NewReader(io.MultiReader(strings.NewReader("\x01"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	})},
	{"no input", "msgpack", nil, func(s *side, h any) outcome {
		return outcome{result: fmt.Sprint(s.bytesDecoder(nil, h).Decode(new(any)), s.encoder(nil, h).Encode(1))}
	}},
}

func TestAgreesWithTheForkOnChosenCases(t *testing.T) {
	for _, p := range forkAgreements {
		if got, want := p.on(forkOurs), p.on(forkTheirs); !got.agrees(want) {
			t.Errorf("%s, %s:\n  got %s\n want %s", p.format, p.name, got.against(want), want.against(got))
		}
	}
}

func TestDeparturesFromTheFork(t *testing.T) {
	for _, d := range []struct {
		probe
		got, fork string
	}{
		{probe{"a map of structs", "json", nil, reads[map[int]Inner](`{1:{"B":"b"},2:{}}`)}, `{1:{A:0 B:"b"} 2:{A:0 B:""}}`, `{1:{A:0 B:"b"} 2:{A:0 B:"b"}}`},
		{probe{"spare capacity", "json", nil, readsInto(`[{"A":7}]`, func(*side) any { return new([]Inner{{1, "old"}}[:0]) })}, `{{A:7 B:""}}`, `{{A:7 B:"old"}}`},
		{probe{"a slice in an interface", "msgpack", nil, readsInto("9101", func(*side) any { return new(any([]int{8, 9})) })}, "[]int({1})", "[]int({1 9})"},
		{probe{"equal keys", "json", nil, reads[map[int]any](`{1:1,1:"a"}`)}, `{1:string("a")}`, refused},
		{probe{"an empty payload", "msgpack", nil, reads[Inner]("82a178c70001a14101")}, `{A:1 B:""}`, refused},
		{probe{"a surrogate pair", "json", nil, reads[string](`"\ud83d\ude00"`)}, `"😀"`, "\"\ufffd\""},
		{probe{"an object into an integer", "json", nil, reads[int](`{}`)}, refused, "0"},
		{probe{"a nil *int", "msgpack", nil, writes(just((*int)(nil)))}, "c0", refused},
		{probe{"an empty array at MaxDepth", "msgpack", options{"MaxDepth": 2}, reads[[][]int]("9190")}, refused, "{{}}"},
	} {
		for s, want := range map[*side]string{forkOurs: d.got, forkTheirs: d.fork} {
			o := d.on(s)
			if o.err != nil {
				o.result = refused
			}
			if o.result != want {
				t.Errorf("%s (ours: %v): got %s (%v), want %s", d.name, s == forkOurs, o.result, o.err, want)
			}
		}
	}
}

func TestRPCTalksToTheForkInBothRoles(t *testing.T) {
	for _, o := range []options{{"TermWhitespace": true}, {"TermWhitespace": true, "RPCNoBuffer": true, "StructToArray": true, "WriteExt": true}} {
		for i, format := range append([]string{"msgpack"}, forkFormats...) {
			a, b, spec := codec.Rpc(codec.GoRpc), fork.Rpc(fork.GoRpc), i == 0
			if spec {
				a, b = codec.MsgpackSpecRpc, fork.MsgpackSpecRpc
			}
			ha, hb := forkOurs.handle(format, o).(codec.Handle), forkTheirs.handle(format, o).(fork.Handle)
			standIn := end{
				server: func(c io.ReadWriteCloser) rpc.ServerCodec { return a.ServerCodec(c, ha) },
				client: func(c io.ReadWriteCloser) rpc.ClientCodec { return a.ClientCodec(c, ha) },
				two:    codec.MsgpackSpecRpcMultiArgs{7, 8},
			}
			original := end{
				server: func(c io.ReadWriteCloser) rpc.ServerCodec { return b.ServerCodec(c, hb) },
				client: func(c io.ReadWriteCloser) rpc.ClientCodec { return b.ClientCodec(c, hb) },
				two:    fork.MsgpackSpecRpcMultiArgs{7, 8},
			}
			t.Run(fmt.Sprintf("%s/spec=%v", format, spec), func(t *testing.T) {
				converse(t, standIn, original, spec)
				converse(t, original, standIn, spec)
			})
		}
	}
}

func TestHasEveryExportedNameOfTheFork(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go tool")
	}
	const path = "github.com/hashicorp/go-msgpack/v2/codec"
	want := surface(load(t, ".", path))
	if want["MsgpackHandle.TimeNotBuiltin"] == "" {
		t.Fatal("TimeNotBuiltin was not found in the fork itself")
	}
	compareSurface(t, load(t, ".", "github.com/godwit-codec/godwit/dropin/hashicorp/codec"), want)
	want["GenHelperEncoder"], want["GenHelperDecoder"] = "var", "var"
	compareSurface(t, load(t, "../../compat/hashicorp", path), want)
}
