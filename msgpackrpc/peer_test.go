package msgpackrpc_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/msgpackrpc"
)

// Tests run in a synctest bubble, where a hang or a goroutine left behind fails at once.

var (
	handle = msgpackrpc.Handle
	add    = handle("add", func(a, b int) int { return a + b })
	block  = handle("block", func(ctx context.Context) { <-ctx.Done() })
)

func start(t *testing.T, conn net.Conn, options ...msgpackrpc.Option) *msgpackrpc.Peer {
	p := msgpackrpc.NewPeer(conn, slices.Concat([]msgpackrpc.Option{add, block, msgpackrpc.OnError(nil)}, options)...)
	t.Cleanup(func() { p.Close() })
	return p
}

// connect returns two peers with the same options.
func connect(t *testing.T, options ...msgpackrpc.Option) (near, far *msgpackrpc.Peer) {
	a, b := net.Pipe()
	return start(t, a, options...), start(t, b, options...)
}

func wantWorking(t *testing.T, p *msgpackrpc.Peer) {
	t.Helper()
	var sum int
	if err := p.Call(t.Context(), "add", &sum, 1, 2); err != nil || sum != 3 {
		t.Fatalf("a good call gave %d, %v", sum, err)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type point struct{ X, Y int }

type explosive struct{}

func (explosive) MarshalText() ([]byte, error) { panic("in a marshaler") }

func TestHandlersOfEveryShape(t *testing.T) {
	for _, test := range []struct {
		fn   any
		args []any
		want any
	}{
		{func() {}, nil, nil},
		{func() error { return nil }, nil, nil},
		{func(p point) int { return p.Y }, []any{point{1, 2}}, int64(2)},
		{func(p *point) bool { return p == nil }, []any{nil}, true},
		{func(_ context.Context, v any) (any, error) { return v, nil }, []any{"x"}, "x"},
		{func(p *msgpackrpc.Peer) bool { return p != nil }, nil, true},
		{func(sep string, words ...string) string { return strings.Join(words, sep) }, []any{"-", "a", "b"}, "a-b"},
		{func(words ...string) int { return len(words) }, nil, int64(0)},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, _ := connect(t, handle("m", test.fn))
			var got any = "unset"
			if err := p.Call(t.Context(), "m", &got, test.args...); err != nil || got != test.want {
				t.Errorf("%T gave %v, %v; want %v", test.fn, got, err, test.want)
			}
			check(t, p.Call(t.Context(), "m", nil, test.args...))
		})
	}
}

func TestAFailedCallSparesTheNext(t *testing.T) {
	failing := func(value any) any { return func() error { return &msgpackrpc.Error{Value: value} } }
	for _, test := range []struct {
		fn     any
		method string
		args   []any
		want   string
	}{
		{func() error { return errors.New("out of stock") }, "m", nil, "out of stock"},
		{func() error { return errors.New("") }, "m", nil, ""},
		{func() {}, "missing", nil, `unknown method "missing"`},
		{func(int) {}, "m", nil, "bad parameters: found 0, want 1"},
		{func(int) {}, "m", []any{1, 2}, "bad parameters: found 2, want 1"},
		{func(int, ...int) {}, "m", nil, "found 0, want from 1"},
		{func(...point) {}, "m", make([]any, 1<<16+1), "to 65536"},
		{func(int, point) {}, "m", []any{1, map[string]string{"Y": "y"}}, "[1].Y: found"},
		{func() { panic("boom") }, "m", nil, `the handler of "m" panicked: boom`},
		{runtime.Goexit, "m", nil, "ended its goroutine"},
		{func() any { return make(chan int) }, "m", nil, "cannot encode the reply"},
		{func() any { return explosive{} }, "m", nil, "in a marshaler"},
		{func() error { return (*msgpackrpc.Error)(nil) }, "m", nil, "panicked"},
		{failing(make(chan int)), "m", nil, "cannot encode the reply"},
		{failing(nil), "m", nil, "<nil>"},
		{failing((*int)(nil)), "m", nil, "<nil>"},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, _ := connect(t, handle("m", test.fn), msgpackrpc.MaxHandlers(1))
			err := p.Call(t.Context(), test.method, nil, test.args...)
			if _, remote := errors.AsType[*msgpackrpc.Error](err); !remote || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want a remote error with %q", err, test.want)
			}
			wantWorking(t, p)
		})
	}
}

func TestALocalFailureSparesTheNextCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := connect(t)
		for want, err := range map[error]error{
			godwit.ErrUnsupported: p.Call(t.Context(), "add", nil, 1, make(chan int)),
			godwit.ErrType:        p.Call(t.Context(), "add", new(string), 1, 2),
			godwit.ErrUsage:       p.Call(t.Context(), "add", 0, 1, 2),
		} {
			if !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		wantWorking(t, p)
	})
}

func TestARemoteErrorKeepsItsValueAndShowsItsText(t *testing.T) {
	for want, value := range map[string]any{
		"plain":         "plain",
		"bytes":         []byte("bytes"),
		"coded":         []any{int64(1), "coded"},
		"mapped":        map[string]any{"code": int64(7), "message": "mapped"},
		"42":            int64(42),
		"false":         false,
		"[129 144 192]": godwit.Raw{0x81, 0x90, 0xc0}, // an array as a key
	} {
		synctest.Test(t, func(t *testing.T) {
			p, _ := connect(t, handle("m", func() error { return &msgpackrpc.Error{Value: value} }))
			err := p.Call(t.Context(), "m", nil)
			if e, ok := err.(*msgpackrpc.Error); !ok || !reflect.DeepEqual(e.Value, value) || e.Error() != want {
				t.Errorf("got %#v, want %#v and the text %q", err, value, want)
			}
		})
	}
}

func TestCallsNestAndOverlap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := connect(t, handle("count", func(ctx context.Context, p *msgpackrpc.Peer, n int) (total int, err error) {
			if n > 0 {
				err = p.Call(ctx, "count", &total, n-1)
			}
			return total + n, err
		}))
		var calls sync.WaitGroup
		for n := range 20 {
			for _, p := range []*msgpackrpc.Peer{near, far} {
				calls.Go(func() {
					var total int
					if err := p.Call(t.Context(), "count", &total, n); err != nil || total != n*(n+1)/2 {
						t.Errorf("count(%d) gave %d, %v", n, total, err)
					}
				})
			}
		}
		calls.Wait()
	})
}

func TestNotificationsArriveInOrderAndMayCallBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got, want []int
		p, _ := connect(t, handle("note", func(ctx context.Context, p *msgpackrpc.Peer, n int) error {
			got = append(got, 0)
			return p.Call(ctx, "add", &got[len(got)-1], n, 1000)
		}))
		for n := range 200 {
			check(t, p.Notify(t.Context(), "note", n))
			check(t, p.Notify(t.Context(), "unheard", n))
			want = append(want, n+1000)
		}
		synctest.Wait()
		if !slices.Equal(got, want) {
			t.Errorf("got %v", got)
		}
	})
}

func TestAFailedNotificationIsReportedAndSparesTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reports []string
		p, _ := connect(t, handle("panic", func() { panic("boom") }), handle("exit", runtime.Goexit),
			msgpackrpc.OnError(func(err error) { reports = append(reports, err.Error()) }))
		for _, method := range []string{"panic", "exit", "add"} {
			check(t, p.Notify(t.Context(), method))
		}
		synctest.Wait()
		for i, want := range []string{"boom\ngoroutine", "ended its goroutine", `"add": bad parameters`} {
			if len(reports) != 3 || !strings.Contains(reports[i], want) {
				t.Fatalf("got %q, want %q among 3", reports, want)
			}
		}
	})
}

func TestNotificationsOutliveTheSenderButNotClose(t *testing.T) {
	for closeReceiver, want := range map[bool]int{false: 5, true: 1} {
		synctest.Test(t, func(t *testing.T) {
			heard := 0
			sender, receiver := connect(t, handle("slow", func() { time.Sleep(time.Second); heard++ }))
			for range 5 {
				check(t, sender.Notify(t.Context(), "slow"))
			}
			synctest.Wait()
			if closeReceiver {
				check(t, receiver.Close())
			}
			check(t, sender.Close())
			check(t, receiver.Wait())
			if heard != want {
				t.Errorf("heard %d, want %d", heard, want)
			}
		})
	}
}

func TestACancelledCallLeavesItsResultAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := connect(t, handle("slow", func() int { time.Sleep(time.Minute); return 1 }))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var result int
		for range 2 { // while waiting, then before sending
			if err := p.Call(ctx, "slow", &result); err != context.DeadlineExceeded {
				t.Errorf("got %v", err)
			}
		}
		time.Sleep(time.Hour)
		if result != 0 {
			t.Error("the late reply was stored")
		}
		wantWorking(t, p)
	})
}

func TestHandlersAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := connect(t, msgpackrpc.MaxHandlers(3), handle("slow", func() { time.Sleep(time.Second) }))
		results := make(chan error)
		for range 5 {
			go func() { results <- p.Call(t.Context(), "slow", nil) }()
		}
		for i := range 5 {
			if err := <-results; (i < 2) != strings.Contains(fmt.Sprint(err), "MaxHandlers") || i >= 2 && err != nil {
				t.Errorf("result %d is %v", i, err)
			}
		}
		wantWorking(t, p)
	})
}

func TestAFullBacklogSlowsTheSenderOrEndsTheConnection(t *testing.T) {
	for pause, want := range map[time.Duration]error{time.Second: nil, time.Hour: godwit.ErrLimit} {
		synctest.Test(t, func(t *testing.T) {
			sender, receiver := connect(t, handle("bulk", func(godwit.Raw) { time.Sleep(pause) }))
			began, load := time.Now(), make([]byte, 6<<20)
			for range 5 {
				_ = sender.Notify(t.Context(), "bulk", load) // Wait tells
			}
			if time.Since(began) < time.Second {
				t.Error("the sender was not slowed")
			}
			check(t, sender.Close())
			if err := receiver.Wait(); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		})
	}
}

func TestCodingAppliesToArgumentsAndResults(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := connect(t, handle("swap", func(v any) point { return point{v.(point).Y, v.(point).X} }),
			msgpackrpc.Coding(godwit.Extension(
				func(p point) ([2]int, error) { return [2]int{p.X, p.Y}, nil },
				func(w [2]int) (point, error) { return point{w[0], w[1]}, nil }, godwit.ExtNumber(5))))
		var got any
		if err := p.Call(t.Context(), "swap", &got, point{1, 2}); err != nil || got != (point{2, 1}) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestABadOptionFailsEveryCall(t *testing.T) {
	for _, option := range []msgpackrpc.Option{
		handle("m", nil),
		handle("m", (func())(nil)),
		handle("m", func(int, context.Context) {}),
		handle("m", func() (int, int) { return 0, 0 }),
		handle("m", func() *msgpackrpc.Error { return nil }),
		msgpackrpc.MaxHandlers(0),
		msgpackrpc.MaxMessageSize(-1),
		msgpackrpc.Coding(godwit.MaxDepth(0)),
	} {
		synctest.Test(t, func(t *testing.T) {
			p, _ := connect(t, option)
			for _, err := range []error{p.Call(t.Context(), "m", nil), p.Notify(t.Context(), "m"), p.Wait()} {
				if !errors.Is(err, godwit.ErrUsage) {
					t.Errorf("got %v", err)
				}
			}
		})
	}
	if err := msgpackrpc.NewPeer(nil).Wait(); !errors.Is(err, godwit.ErrUsage) {
		t.Errorf("a nil connection gave %v", err)
	}
}
