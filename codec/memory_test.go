package codec_test

import (
	"bytes"
	"io"
	"net/rpc"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func TestAHugeValueLeavesNoHugeBuffer(t *testing.T) {
	const huge = 2 << 20
	// Each of these returns a function that passes values through one Encoder or Decoder.
	users := map[string]func(codec.Handle) func(any){
		"an Encoder of a stream": func(h codec.Handle) func(any) { return codec.NewEncoder(io.Discard, h).MustEncode },
		"an Encoder that goes from bytes to a stream": func(h codec.Handle) func(any) {
			e := codec.NewEncoderBytes(new([]byte), h)
			return func(v any) { e.MustEncode(v); e.Reset(io.Discard) }
		},
		"a Decoder of a stream": func(h codec.Handle) func(any) {
			var rest struct{ io.Reader }
			d := codec.NewDecoder(&rest, h)
			return func(v any) { rest.Reader = bytes.NewReader(encode(t, h, v)); d.MustDecode(newLike(v)) }
		},
		"a Decoder that is reset for each value": func(h codec.Handle) func(any) {
			d := codec.NewDecoder(nil, h)
			return func(v any) { d.Reset(bytes.NewReader(encode(t, h, v))); d.MustDecode(newLike(v)) }
		},
		"a Decoder that goes from a stream to bytes": func(h codec.Handle) func(any) {
			var d *codec.Decoder
			return func(v any) {
				if d == nil {
					d = codec.NewDecoder(bytes.NewReader(encode(t, h, v)), h)
				} else {
					d.ResetBytes(encode(t, h, v))
				}
				d.MustDecode(newLike(v))
			}
		},
		"an RPC connection": func(h codec.Handle) func(any) {
			var wire struct{ io.ReadWriter }
			client, server := codec.GoRpc.ClientCodec(connection{nil, &wire}, h), codec.GoRpc.ServerCodec(connection{&wire, nil}, h)
			return func(v any) {
				var r rpc.Request
				wire.ReadWriter = new(bytes.Buffer)
				if client.WriteRequest(&r, v) != nil || server.ReadRequestHeader(&r) != nil || server.ReadRequestBody(newLike(v)) != nil {
					t.Error("the request failed")
				}
			}
		},
	}
	json, msgpack := &codec.JsonHandle{Indent: 1}, new(codec.MsgpackHandle)
	json.ReaderBufferSize = 64
	long := &[]string{strings.Repeat("x", huge)}
	escaped := &map[string]bool{"\n" + (*long)[0]: true}   // which is unquoted aside
	many := new(slices.Repeat([]verbatim{{"1"}}, huge/16)) // Indent notes where each one is
	before := testkit.LiveHeap()
	for name, newUser := range users {
		var kept []func(any)
		try := func(h codec.Handle, v any) {
			use := newUser(h)
			use(v)
			for range 40 {
				use(&[]string{"small"})
			}
			kept = append(kept, use)
		}
		try(msgpack, long)
		try(json, escaped)
		if name == "an Encoder of a stream" {
			try(json, many)
		}
		if held := testkit.LiveHeap() - before; held > huge/2 {
			t.Errorf("%s holds %d bytes", name, held)
		}
		runtime.KeepAlive(kept)
	}
	runtime.KeepAlive([]any{long, escaped, many})
}
