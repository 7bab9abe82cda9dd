package rpc_test

import (
	"bytes"
	"errors"
	"io"
	"net"
	netrpc "net/rpc"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/rpc"
	"github.com/godwit-codec/godwit/simple"
)

type Pair struct{ Left, Right int }

// A Parcel defines two Binc symbols, and may be large, before Content can fail.
type Parcel struct {
	Padding string
	Content any
}

type Service struct{}

func (Service) Add(p Pair, sum *int) error      { *sum = p.Left + p.Right; return nil }
func (Service) Echo(p Parcel, to *Parcel) error { *to = p; return nil }
func (Service) Fail(text string, _ *int) error  { return errors.New(text) }
func (Service) FailInLatin1(int, *int) error    { return errors.New("caf\xe9") }

func (Service) Unencodable(padding int, to *Parcel) error {
	*to = Parcel{strings.Repeat("x", padding), make(chan int)}
	return nil
}

type coding struct {
	format godwit.Format
	opts   []godwit.Option
}

// eachCoding runs test in a bubble, where a hang or a goroutine left behind fails at once.
func eachCoding(t *testing.T, test func(*testing.T, coding)) {
	for name, c := range map[string]coding{
		"json":         {json.Format, nil},
		"cbor":         {cbor.Format, nil},
		"msgpack":      {msgpack.Format, nil},
		"binc":         {binc.Format, nil},
		"simple":       {simple.Format, nil},
		"binc symbols": {binc.Format, []godwit.Option{binc.Symbols()}},
		"cbor strict":  {cbor.Format, []godwit.Option{godwit.Canonical(), godwit.StructAsArray(), godwit.RejectUnknownFields()}},
	} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, c) }) })
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (c coding) serve(conn io.ReadWriteCloser) {
	server := netrpc.NewServer()
	must(0, server.Register(Service{}))
	go server.ServeCodec(must(rpc.NewServerCodec(c.format, conn, c.opts...)))
}

func (c coding) client(t *testing.T, conn io.ReadWriteCloser) *netrpc.Client {
	client := must(rpc.NewClient(c.format, conn, c.opts...))
	t.Cleanup(func() { client.Close() })
	return client
}

func (c coding) connect(t *testing.T) *netrpc.Client {
	near, far := net.Pipe()
	c.serve(far)
	return c.client(t, near)
}

func wantEcho(t *testing.T, client *netrpc.Client) {
	t.Helper()
	var got Parcel
	want := Parcel{"p", "c"}
	if err := client.Call("Service.Echo", want, &got); err != nil || got != want {
		t.Fatalf("a good call gave %v, %v", got, err)
	}
}

func TestAFailedCallSparesTheNext(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		for _, test := range []struct {
			method   string
			argument any
			want     string
		}{
			{"Service.Fail", "out of stock", "out of stock"},
			{"Service.Missing", Parcel{}, "can't find method"},
			{"malformed", Parcel{}, "ill-formed"},
			{"Service.Echo", Parcel{Content: make(chan int)}, "channel"},
			{"Service.Echo", Parcel{strings.Repeat("x", 100_000), make(chan int)}, "channel"},
			{"Service.Add", true, "Go type rpc_test.Pair"},
			{"Service.Add", map[string]any{"Left": Parcel{}}, "Left"},
			{"Service.Unencodable", 0, "cannot encode the reply"},
			{"Service.Unencodable", 100_000, "cannot encode the reply"},
		} {
			client := c.connect(t)
			for range 2 { // without symbols from earlier calls, then with them
				if err := client.Call(test.method, test.argument, new(Parcel)); err == nil || !strings.Contains(err.Error(), test.want) {
					t.Errorf("%s(%T) gave %v, want %q", test.method, test.argument, err, test.want)
				}
				wantEcho(t, client)
			}
		}
	})
}

func TestAnErrorThatCannotBeEncodedStillArrives(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		c.opts = append(c.opts, godwit.ValidateUTF8())
		client := c.connect(t)
		if err := client.Call("Service.FailInLatin1", 0, nil); err == nil || !strings.Contains(err.Error(), "cannot encode") {
			t.Errorf("got %v", err)
		}
		wantEcho(t, client)
	})
}

func TestANilReplyIsDiscardedWithItsSymbolsKept(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		client := c.connect(t)
		if err := client.Call("Service.Echo", Parcel{}, nil); err != nil {
			t.Fatal(err)
		}
		wantEcho(t, client)
	})
}

func TestConcurrentCallsGetTheirOwnAnswers(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		var calls sync.WaitGroup
		client := c.connect(t)
		for i := range 50 {
			calls.Go(func() {
				var sum int
				if err := client.Call("Service.Add", Pair{i, 1000}, &sum); err != nil || sum != i+1000 {
					t.Errorf("call %d gave %d, %v", i, sum, err)
				}
			})
		}
		calls.Wait()
	})
}

// A brokenConn fails once it has written its allowance.
type brokenConn struct {
	net.Conn
	allowance int
}

func (c *brokenConn) Write(b []byte) (int, error) {
	if len(b) <= c.allowance {
		c.allowance -= len(b)
		return c.Conn.Write(b)
	}
	n, _ := c.Conn.Write(b[:c.allowance])
	return n, errors.New("the line is down")
}

func TestAWriteThatFailsPartWayFailsTheCall(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		for allowance := 0; allowance < 80; allowance += 3 {
			for _, broken := range []int{0, 1} {
				var ends [2]net.Conn
				ends[0], ends[1] = net.Pipe()
				ends[broken] = &brokenConn{ends[broken], allowance}
				c.serve(ends[0])
				if c.client(t, ends[1]).Call("Service.Echo", Parcel{Padding: strings.Repeat("x", 80)}, new(Parcel)) == nil {
					t.Fatalf("end %d broke after %d bytes, and the call succeeded", broken, allowance)
				}
			}
		}
	})
}

func (c coding) encode(values ...any) []byte {
	var b bytes.Buffer
	e := godwit.NewEncoder(c.format, &b, c.opts...)
	for _, v := range values {
		must(0, e.Encode(v))
	}
	return b.Bytes()
}

func TestTwoRequestsInOneWrite(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		near, far := net.Pipe()
		defer near.Close()
		c.serve(far)
		must(near.Write(c.encode(
			netrpc.Request{ServiceMethod: "Service.Add", Seq: 0}, Pair{1, 2},
			netrpc.Request{ServiceMethod: "Service.Add", Seq: 1}, Pair{3, 4})))
		var sums [2]int
		d := godwit.NewDecoder(c.format, near)
		for range sums {
			var header netrpc.Response
			must(0, d.Decode(&header))
			must(0, d.Decode(&sums[header.Seq]))
		}
		if sums != [2]int{3, 7} {
			t.Errorf("got %v", sums)
		}
	})
}

func TestCloseDuringARead(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		near, far := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, far) }()
		client := c.client(t, near)
		call := client.Go("Service.Add", Pair{}, new(int), nil)
		must(far.Write(c.encode(netrpc.Response{})[:2]))
		synctest.Wait()
		must(0, client.Close())
		<-call.Done
		if call.Error == nil {
			t.Error("the call succeeded")
		}
	})
}

func TestABodyAfterATimeoutIsNotTakenForAHeader(t *testing.T) {
	eachCoding(t, func(t *testing.T, c coding) {
		near, far := net.Pipe()
		defer near.Close()
		server := must(rpc.NewServerCodec(c.format, far, c.opts...))
		header := c.encode(netrpc.Request{ServiceMethod: "Service.Add"})
		go func() { _, _ = near.Write(header) }()
		must(0, server.ReadRequestHeader(new(netrpc.Request)))
		must(0, far.SetReadDeadline(time.Now().Add(time.Second)))
		if err := server.ReadRequestBody(new(Pair)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("the body gave %v", err)
		}
		must(0, far.SetReadDeadline(time.Time{}))
		go func() { _, _ = near.Write(header) }()
		if err := server.ReadRequestHeader(new(netrpc.Request)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("the next header gave %v", err)
		}
	})
}

func TestABadSetupIsRefused(t *testing.T) {
	conn, _ := net.Pipe()
	for name, test := range map[string]struct {
		coding
		conn io.ReadWriteCloser
		want error
	}{
		"no format":     {coding{}, conn, godwit.ErrUsage},
		"compact":       {coding{compact.Format, nil}, conn, godwit.ErrUnsupported},
		"kv":            {coding{kv.Format, nil}, conn, godwit.ErrUnsupported},
		"no connection": {coding{cbor.Format, nil}, nil, godwit.ErrUsage},
		"bad option":    {coding{cbor.Format, []godwit.Option{godwit.MaxDepth(0)}}, conn, godwit.ErrUsage},
	} {
		if _, err := rpc.NewClientCodec(test.format, test.conn, test.opts...); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}
