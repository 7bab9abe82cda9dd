package rpc_test

import (
	"bytes"
	netrpc "net/rpc"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/rpc"
)

type explosive struct{}

func (explosive) MarshalText() ([]byte, error) { panic("in a marshaler") }

type loop struct{ bytes.Buffer }

func (*loop) Close() error { return nil }

func TestAPanicInAHookSparesTheNextRequest(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		for _, padding := range []int{0, 100 << 10} { // an Encoder writes the start of a large value early
			conn := new(loop)
			client, server := must(rpc.NewClientCodec(c.format, conn, c.opts...)), must(rpc.NewServerCodec(c.format, conn, c.opts...))
			func() {
				defer func() {
					if recover() == nil {
						t.Error("the panic did not reach the caller")
					}
				}()
				_ = client.WriteRequest(&netrpc.Request{Seq: 1}, Parcel{strings.Repeat("x", padding), explosive{}})
			}()
			want := Parcel{"next", true}
			must(0, client.WriteRequest(&netrpc.Request{Seq: 2}, want))
			var r netrpc.Request
			var got Parcel
			must(0, server.ReadRequestHeader(&r))
			if err := server.ReadRequestBody(&got); err != nil || r.Seq != 2 || got != want || conn.Len() != 0 {
				t.Errorf("got request %d with %v, %v", r.Seq, got, err)
			}
		}
	})
}
