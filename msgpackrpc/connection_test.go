package msgpackrpc_test

import (
	"context"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/msgpackrpc"
)

// A wire is the other end of a peer's connection, worked by hand in hex.
type wire struct {
	net.Conn
	t *testing.T
	d *godwit.Decoder
}

func tap(t *testing.T, options ...msgpackrpc.Option) (*msgpackrpc.Peer, wire) {
	near, far := net.Pipe()
	return start(t, near, options...), wire{far, t, msgpack.NewDecoder(far)}
}

func (w wire) send(text string) {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	check(w.t, err)
	_, _ = w.Write(data) // the peer may hang up part-way
}

func (w wire) receive() string {
	var raw godwit.Raw
	check(w.t, w.d.Decode(&raw))
	return hex.EncodeToString(raw)
}

func callAside(t *testing.T, p *msgpackrpc.Peer, method string) <-chan error {
	done := make(chan error, 1)
	go func() { done <- p.Call(t.Context(), method, nil) }()
	return done
}

func TestMessagesOnTheWire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, w := tap(t, handle("m", func() {}))
		expect := func(want string) {
			t.Helper()
			if got := w.receive(); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
		w.send("94 00 ceffffffff a3616464 920102")
		expect("9401ceffffffffc003")
		w.send("dc0004 00 07 c4016d c0") // a long header, the method as bytes, nil parameters
		expect("940107c0c0")

		go func() { _ = p.Notify(t.Context(), "n", true) }()
		expect("9302a16e91c3")

		done := callAside(t, p, "m")
		expect("940001a16d90")
		w.send("940163c0c0 940101c0c0 940101a178c0") // to no call, the reply, a duplicate
		w.Close()
		check(t, <-done)
		check(t, p.Wait())
	})
}

func TestTwoRequestsInOneWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, w := tap(t)
		w.send("940001a3616464920102 940002a3616464920304")
		if a, b := w.receive(), w.receive(); min(a, b) != "940101c003" || max(a, b) != "940102c007" {
			t.Errorf("got %s and %s", a, b)
		}
	})
}

func TestAnArgumentThatIsTooDeepFailsOnlyItsCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, w := tap(t, handle("m", func(any) {}))
		w.send("940001a16d" + strings.Repeat("91", 10_001) + "c0")
		if reply := w.receive(); !strings.Contains(reply, hex.EncodeToString([]byte("MaxDepth"))) {
			t.Errorf("got %s", reply)
		}
		w.send("940002a16d91c0")
		if reply := w.receive(); reply != "940102c0c0" {
			t.Errorf("the next call got %s", reply)
		}
	})
}

func TestABrokenStreamFailsEveryCall(t *testing.T) {
	for input, want := range map[string]error{
		"":                   io.EOF,
		"940101":             io.ErrUnexpectedEOF,
		"c1":                 godwit.ErrSyntax,
		"c0":                 godwit.ErrSyntax,
		"90":                 godwit.ErrSyntax,
		"950101c0c0c0":       godwit.ErrSyntax,
		"940301c0c0":         godwit.ErrSyntax,
		"9301a16d90":         godwit.ErrSyntax,
		"80":                 godwit.ErrType,
		"c403020190":         godwit.ErrType,
		"94c001a16d90":       godwit.ErrType,
		"9401c0c0c0":         godwit.ErrType,
		"93020590":           godwit.ErrType,
		"9401ffc0c0":         godwit.ErrOverflow,
		"940101c0db7fffffff": godwit.ErrLimit,
		"940101c0dc0100" + strings.Repeat("00", 256): godwit.ErrLimit,
	} {
		synctest.Test(t, func(t *testing.T) {
			p, w := tap(t, msgpackrpc.MaxMessageSize(200))
			done := callAside(t, p, "m")
			w.receive()
			w.send(input)
			w.Close()
			for _, err := range []error{<-done, <-callAside(t, p, "m"), p.Notify(t.Context(), "m")} {
				if !errors.Is(err, msgpackrpc.ErrClosed) || !errors.Is(err, want) {
					t.Errorf("%.20s: got %v, want %v", input, err, want)
				}
			}
			if err := p.Wait(); (err == nil) != (want == io.EOF) {
				t.Errorf("%.20s: Wait gave %v", input, err)
			}
		})
	}
}

func TestCloseFreesCallersAndHandlers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := connect(t)
		calls := []<-chan error{callAside(t, near, "block"), callAside(t, far, "block")}
		synctest.Wait()
		check(t, near.Close())
		for _, done := range calls {
			if err := <-done; !errors.Is(err, msgpackrpc.ErrClosed) {
				t.Errorf("got %v", err)
			}
		}
		check(t, errors.Join(near.Close(), near.Wait(), far.Wait()))
	})
}

func TestAHandlerMayClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := connect(t, handle("quit", (*msgpackrpc.Peer).Close))
		check(t, near.Notify(t.Context(), "quit"))
		check(t, errors.Join(near.Wait(), far.Wait()))
	})
}

func TestAStuckWriteYieldsToTheContextAndStaysWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, w := tap(t)
		for range 2 { // in the write, then behind it
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if err := p.Notify(ctx, "n"); err != context.DeadlineExceeded {
				t.Errorf("got %v", err)
			}
			cancel()
		}
		callAside(t, p, "m")
		if a, b := w.receive(), w.receive(); a != "9302a16e90" || b != "940001a16d90" {
			t.Errorf("got %s and %s", a, b)
		}
	})
}

// A brokenConn writes the first bytes of a message, and returns err.
type brokenConn struct {
	net.Conn
	err error
}

func (c brokenConn) Write(b []byte) (int, error) {
	n, _ := c.Conn.Write(b[:3])
	return n, c.err
}

func TestAWriteThatFailsPartWayFailsTheCall(t *testing.T) {
	lineDown := errors.New("the line is down")
	for returned, want := range map[error]error{lineDown: lineDown, nil: io.ErrShortWrite} {
		for caller := range 2 {
			synctest.Test(t, func(t *testing.T) {
				a, b := net.Pipe()
				peers := []*msgpackrpc.Peer{start(t, brokenConn{a, returned}), start(t, b)}
				if err := peers[caller].Call(t.Context(), "add", nil, 1, 2); !errors.Is(err, msgpackrpc.ErrClosed) {
					t.Errorf("the call gave %v", err)
				}
				if err := peers[0].Wait(); !errors.Is(err, want) {
					t.Errorf("Wait gave %v, want %v", err, want)
				}
			})
		}
	}
}

type recording struct{ io.Reader }

func (recording) Write(b []byte) (int, error) { return len(b), nil }
func (recording) Close() error                { return nil }

func FuzzAnyInputEndsWithoutAPanic(f *testing.F) {
	f.Add("\x94\x00\x01\xa1m\x92\x81\xa1X\x01\x02\x93\x02\xa1m\x91\xc0\x94\x01\x01\xc0\xc0")
	f.Fuzz(func(t *testing.T, input string) {
		_ = msgpackrpc.NewPeer(recording{strings.NewReader(input)},
			handle("m", func(p point, _ ...any) point { return p }),
			msgpackrpc.OnError(func(err error) {
				if !strings.Contains(err.Error(), "bad parameters") {
					t.Error(err)
				}
			})).Wait()
	})
}
