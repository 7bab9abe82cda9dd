package msgpackrpc_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/msgpackrpc"
)

func memory() (stats runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}

// notify gives fn one notification, and returns its error and the bytes that it took.
func notify(t *testing.T, fn any, args []any, coding ...godwit.Option) (allocated uint64, failure error) {
	data, err := msgpack.Marshal([]any{2, "m", args})
	check(t, err)
	before := memory().TotalAlloc
	check(t, msgpackrpc.NewPeer(recording{bytes.NewReader(data)},
		handle("m", fn), msgpackrpc.Coding(coding...), msgpackrpc.OnError(func(err error) { failure = err })).Wait())
	return memory().TotalAlloc - before, failure
}

func TestArgumentsShareOneBudget(t *testing.T) {
	const limit = 1 << 20
	type bulky struct{ Words [512]int64 }
	most := []any{make([]any, 200)} // of which one fits the limit
	for _, test := range []struct {
		fn   any
		args []any
		fits bool
	}{
		{func(...[]bulky) {}, most, true},
		{func(...[]bulky) {}, slices.Repeat(most, 100), false},
		{func(_, _, _, _ []bulky) {}, slices.Repeat(most, 4), false},
		{func([]bulky, ...[]bulky) {}, slices.Repeat(most, 2), false},
		{func(...bulky) {}, make([]any, 200), true},
		{func(...bulky) {}, make([]any, 5000), false},
		{func(...*bulky) {}, slices.Repeat([]any{struct{}{}}, 5000), false},
		{func(...int) {}, make([]any, 1<<16), true},
	} {
		allocated, err := notify(t, test.fn, test.args, godwit.MaxMemory(limit))
		if allocated > 2*limit || test.fits && err != nil || !test.fits && !errors.Is(err, godwit.ErrLimit) {
			t.Errorf("%T with %d arguments took %d bytes, and gave %v", test.fn, len(test.args), allocated, err)
		}
	}
}

func TestMaxValueSizeBoundsEachArgument(t *testing.T) {
	fn, word := func(...string) {}, strings.Repeat("x", 60)
	if _, err := notify(t, fn, []any{word, word}, godwit.MaxValueSize(100)); err != nil {
		t.Error(err)
	}
	if _, err := notify(t, fn, []any{word + word}, godwit.MaxValueSize(100)); !errors.Is(err, godwit.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

// A flood is a connection that repeats one message, and takes no reply.
type flood struct {
	message []byte
	at      int
	closed  chan struct{}
}

func (f *flood) Read(b []byte) (n int, err error) {
	for n < len(b) {
		copied := copy(b[n:], f.message[f.at:])
		n, f.at = n+copied, (f.at+copied)%len(f.message)
	}
	return n, nil
}

func (f *flood) Write([]byte) (int, error) { <-f.closed; return 0, io.ErrClosedPipe }
func (f *flood) Close() error              { close(f.closed); return nil }

func TestAFullBacklogRetainsWhatItCounts(t *testing.T) {
	const backlog, slack = 16 << 20, 1 << 20
	long := strings.Repeat("m", 1025)
	stall := func(ctx context.Context, _ ...any) { <-ctx.Done() }
	messages := map[string][]any{
		"a size that the allocator rounds up": {2, "m", []any{make([]byte, 32<<10)}},
		"a long method":                       {2, long, []any{}},
		"a small notification":                {2, "m", []any{make([]byte, 200)}},
	}
	if !testing.Short() {
		messages["a tiny notification"] = []any{2, "m", []any{}}
		messages["a refusal"] = []any{0, 1, long[:100], []any{}}
	}
	for name, message := range messages {
		synctest.Test(t, func(t *testing.T) {
			data, err := msgpack.Marshal(message)
			check(t, err)
			before := testkit.LiveHeap()
			p := msgpackrpc.NewPeer(&flood{message: data, closed: make(chan struct{})}, handle("m", stall), handle(long, stall))
			synctest.Wait()
			if held := testkit.HeapWithPools() - before; held > backlog+slack || held < backlog/4 {
				t.Errorf("%s: %d bytes are held", name, held)
			}
			check(t, errors.Join(p.Close(), p.Wait()))
		})
	}
}
