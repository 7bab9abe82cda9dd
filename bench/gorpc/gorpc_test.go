package gorpc

import (
	"errors"
	"fmt"
	"net"
	netrpc "net/rpc"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	ugorji "github.com/ugorji/go/codec"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/msgpackrpc"
	"github.com/godwit-codec/godwit/rpc"
	"github.com/godwit-codec/godwit/simple"
)

type Order struct {
	Number int
	Photo  []byte
	Prices map[string]float64
	Note   any
}

type Shop struct{}

func (Shop) Echo(o Order, to *Order) error  { *to = o; return nil }
func (Shop) Double(n int, to *int) error    { *to = 2 * n; return nil }
func (Shop) Fail(text string, _ *int) error { return errors.New(text) }

// Unencodable defines Binc symbols in a reply that is never sent.
func (Shop) Unencodable(_ int, to *Order) error {
	*to = Order{Prices: map[string]float64{"unsent": 1}, Note: make(chan int)}
	return nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// loopback returns both ends of a TCP connection, whose deadline turns a hang into a failure.
func loopback(t *testing.T) (near, far net.Conn) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	near, far = must(net.Dial("tcp", listener.Addr().String())), must(listener.Accept())
	must(0, near.SetDeadline(time.Now().Add(30*time.Second)))
	t.Cleanup(func() { near.Close(); far.Close() })
	return near, far
}

func serve(c netrpc.ServerCodec) {
	server := netrpc.NewServer()
	must(0, server.Register(Shop{}))
	go server.ServeCodec(c)
}

// exercise makes failing calls, and then good ones at once.
func exercise(t *testing.T, call func(method string, argument, reply any) error, failing ...failure) {
	for _, f := range append(failing, failure{"Shop.Fail", "out of stock", "out of stock"}, failure{"Shop.Missing", 1, "method"}) {
		if err := call(f.method, f.argument, new(Order)); err == nil || !strings.Contains(err.Error(), f.want) {
			t.Errorf("%s gave %v, want %q", f.method, err, f.want)
		}
	}
	var calls sync.WaitGroup
	for i := range 20 {
		calls.Go(func() {
			var doubled int
			if err := call("Shop.Double", i, &doubled); err != nil || doubled != 2*i {
				t.Errorf("twice %d is %d, %v", i, doubled, err)
			}
			var got Order
			want := Order{Number: -i, Photo: make([]byte, 1+i*1000), Prices: map[string]float64{fmt.Sprint("item ", i%3): 1.5}, Note: true}
			if err := call("Shop.Echo", want, &got); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("order %d came back changed, with error %v", i, err)
			}
		})
	}
	calls.Wait()
}

type failure struct {
	method   string
	argument any
	want     string
}

func TestGoRpcInBothRoles(t *testing.T) {
	asArrays := &ugorji.CborHandle{}
	asArrays.StructToArray = true
	for name, test := range map[string]struct {
		handle ugorji.Handle
		format godwit.Format
		option godwit.Option
	}{
		"json":         {handle: &ugorji.JsonHandle{}, format: json.Format},
		"cbor":         {handle: &ugorji.CborHandle{}, format: cbor.Format},
		"cbor arrays":  {asArrays, cbor.Format, godwit.StructAsArray()},
		"msgpack":      {handle: &ugorji.MsgpackHandle{WriteExt: true}, format: msgpack.Format},
		"old msgpack":  {handle: &ugorji.MsgpackHandle{}, format: msgpack.Format},
		"binc":         {handle: &ugorji.BincHandle{}, format: binc.Format},
		"binc symbols": {&ugorji.BincHandle{AsSymbols: 1}, binc.Format, binc.Symbols()},
		"simple":       {handle: &ugorji.SimpleHandle{}, format: simple.Format},
	} {
		t.Run(name+"/our client", func(t *testing.T) {
			near, far := loopback(t)
			serve(ugorji.GoRpc.ServerCodec(far, test.handle))
			client := must(rpc.NewClient(test.format, near, test.option))
			must(0, client.Call("Shop.Echo", Order{}, nil))
			exercise(t, client.Call, failure{"Shop.Echo", Order{Prices: map[string]float64{"unsent": 1}, Note: make(chan int)}, "channel"})
		})
		t.Run(name+"/our server", func(t *testing.T) {
			near, far := loopback(t)
			serve(must(rpc.NewServerCodec(test.format, far, test.option)))
			client := netrpc.NewClientWithCodec(ugorji.GoRpc.ClientCodec(near, test.handle))
			must(0, client.Call("Shop.Echo", Order{}, new(Order)))
			exercise(t, client.Call, failure{"Shop.Unencodable", 0, "cannot encode the reply"})
		})
	}
}

func TestMsgpackSpecRpcInBothRoles(t *testing.T) {
	handle := &ugorji.MsgpackHandle{WriteExt: true}
	t.Run("our peer calls", func(t *testing.T) {
		near, far := loopback(t)
		serve(ugorji.MsgpackSpecRpc.ServerCodec(far, handle))
		peer := msgpackrpc.NewPeer(near)
		exercise(t, func(method string, argument, reply any) error { return peer.Call(t.Context(), method, reply, argument) })
	})
	t.Run("our peer answers", func(t *testing.T) {
		near, far := loopback(t)
		msgpackrpc.NewPeer(far,
			msgpackrpc.Handle("Shop.Echo", func(o Order) Order { return o }),
			msgpackrpc.Handle("Shop.Double", func(n int) int { return 2 * n }),
			msgpackrpc.Handle("Shop.Fail", errors.New))
		exercise(t, netrpc.NewClientWithCodec(ugorji.MsgpackSpecRpc.ClientCodec(near, handle)).Call)
	})
}
