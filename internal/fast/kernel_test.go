package fast_test

import (
	"math"
	"testing"

	"github.com/godwit-codec/godwit/internal/fast"
)

func TestAReservationIsWholeOrNothing(t *testing.T) {
	list, huge := fast.ListCost(2, 8), fast.ListCost(1, math.MaxInt32)
	for _, test := range []struct {
		cost   *fast.Cost
		pos    int
		count  uint64
		floor  int
		budget int64
		ok     bool
	}{
		{&list, 10, 5, 30, 60, true}, // after what the containers around it have claimed
		{&list, 25, 5, 35, 60, true},
		{&list, 10, 12, 44, 4, true},
		{&list, 10, 13, 20, 100, false}, // by the budget
		{&list, 45, 3, 20, 100, false},  // by the input
		{&list, 0, 1 << 63, 20, 100, false},
		{&list, 0, 1 << 61, 20, 100, false}, // whose memory wraps around to 0
		{&huge, 0, 2, 20, 100, false},
	} {
		d := fast.Decoding{Buf: make([]byte, 50), Floor: 20, Budget: 100}
		if ok := d.TryReserve(test.cost, test.pos, test.count, 0); ok != test.ok || d.Floor != test.floor || d.Budget != test.budget {
			t.Errorf("%d items at %d: got %v, floor %d, budget %d; want %+v", test.count, test.pos, ok, d.Floor, d.Budget, test)
		}
	}
}

func TestScratchComesBackOnlyToItsSlot(t *testing.T) {
	var s fast.Scratch
	var ours, theirs fast.Slots
	slot, twin := ours.New(), theirs.New() // which have one index
	given := fast.Take[int](&s, slot)
	fast.Give(&s, slot, given, 8)
	if fast.Take[int](&s, twin) == given || fast.Take[int](&s, slot) != given || fast.Take[int](&s, slot) == given {
		t.Error("the scratch went to another slot, to none, or to two users at once")
	}
	fast.Give(&s, slot, given, 64<<20)
	if fast.Take[int](&s, slot) == given {
		t.Error("64 MiB of scratch were kept")
	}
}

func TestABufferIsDroppedOnceItStaysMostlyEmpty(t *testing.T) {
	var b fast.Buffer
	large := make([]byte, 1<<20)
	for i := range 100 {

		b.Keep(large, len(large)*(1-min(i%10, 1))) // one value in ten is large
		if cap(b.Empty()) != len(large) {
			t.Fatal("a buffer that is often needed was dropped")
		}
	}
	for range 20 {
		b.Keep(b.Empty(), 10)
	}
	if cap(b.Empty()) != 0 {
		t.Error("an idle buffer was kept")
	}
}
