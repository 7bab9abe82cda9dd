package gocodec

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/rpc"
	"testing"
	"time"

	"github.com/godwit-codec/godwit/codec"
	ugorji "github.com/ugorji/go/codec"
)

type Service struct{}

func (Service) Double(in Inner, out *Inner) error {
	*out = Inner{2 * in.A, in.B + in.B}
	return nil
}

func (Service) Negate(in int, out *int) error  { *out = -in; return nil }
func (Service) Fail(text string, _ *int) error { return errors.New(text) }

// An end makes the codecs of one library.
type end struct {
	name   string
	server func(io.ReadWriteCloser) rpc.ServerCodec
	client func(io.ReadWriteCloser) rpc.ClientCodec
	two    any // the parameters 7 and 8
}

func ends(spec bool, format string, o options) [2]end {
	a, b := codec.Rpc(codec.GoRpc), ugorji.Rpc(ugorji.GoRpc)
	if spec {
		a, b = codec.MsgpackSpecRpc, ugorji.MsgpackSpecRpc
	}
	ha, hb := ours.handle(format, o).(codec.Handle), theirs.handle(format, o).(ugorji.Handle)
	return [2]end{{
		"Godwit",
		func(c io.ReadWriteCloser) rpc.ServerCodec { return a.ServerCodec(c, ha) },
		func(c io.ReadWriteCloser) rpc.ClientCodec { return a.ClientCodec(c, ha) },
		codec.MsgpackSpecRpcMultiArgs{7, 8},
	}, {
		"go-codec",
		func(c io.ReadWriteCloser) rpc.ServerCodec { return b.ServerCodec(c, hb) },
		func(c io.ReadWriteCloser) rpc.ClientCodec { return b.ClientCodec(c, hb) },
		ugorji.MsgpackSpecRpcMultiArgs{7, 8},
	}}
}

func TestRPCTalksToGoCodecInBothRoles(t *testing.T) {
	for _, o := range []options{{}, {"AsSymbols": 1, "StructToArray": true, "WriteExt": true, "NoFixedNum": true, "IndefiniteLength": true, "Indent": 2}, {"AsSymbols": 1}} {
		for i, format := range append([]string{"msgpack"}, formats...) {
			spec := i == 0
			pair := ends(spec, format, o)
			for k, server := range pair {
				t.Run(fmt.Sprintf("%s/spec=%v/%s serves", format, spec, server.name), func(t *testing.T) {
					converse(t, server, pair[1-k], spec)
				})
			}
		}
	}
}

func converse(t *testing.T, server, client end, spec bool) {
	s := rpc.NewServer()
	if err := s.Register(Service{}); err != nil {
		t.Fatal(err)
	}
	near, far := net.Pipe()
	_ = near.SetDeadline(time.Now().Add(time.Minute)) // so that a hang fails
	go s.ServeCodec(server.server(far))
	c := rpc.NewClientWithCodec(client.client(near))
	defer c.Close()

	var n int
	for range 2 {
		var out Inner
		if err := c.Call("Service.Double", Inner{21, "ab"}, &out); err != nil || out != (Inner{42, "abab"}) {
			t.Fatalf("Double gave %v, %v", out, err)
		}
		if err := c.Call("Service.Fail", "no", &n); err == nil || err.Error() != "no" {
			t.Fatalf("Fail gave %v", err)
		}
		if err := c.Call("Service.Absent", 1, &n); !errors.As(err, new(rpc.ServerError)) {
			t.Fatalf("an unknown method gave %v", err)
		}
		if err := c.Call("Service.Negate", 12, &n); err != nil || n != -12 {
			t.Fatalf("Negate gave %v, %v", n, err)
		}
	}
	if spec {
		if err := c.Call("Service.Negate", client.two, &n); err != nil || n != -7 {
			t.Fatalf("Negate of two parameters gave %v, %v", n, err)
		}
	}
}
