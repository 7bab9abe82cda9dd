package compact_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"net/netip"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/testkit"
)

type Row struct {
	ID   uint8
	Tags []struct{ N int16 }
}

type Link struct{ Next *Link }

func expectError(t *testing.T, err, cause error, path string, offset int64) {
	t.Helper()
	e, ok := errors.AsType[*godwit.Error](err)
	if !ok || !errors.Is(err, cause) || e.Path != path || e.Offset != offset {
		t.Errorf("got %v; want %v at path %q and offset %d", err, cause, path, offset)
	}
}

func TestBadInputIsLocated(t *testing.T) {
	const huge = "feffffffffffffff7f"
	for _, c := range []struct {
		name   string
		target any
		bytes  string
		cause  error
		path   string
		offset int64
		option godwit.Option
	}{
		{name: "bool", target: new([2]bool), bytes: "01 02", cause: godwit.ErrSyntax, path: "[1]", offset: 1},
		{name: "pointer", target: new(struct{ P *int }), bytes: "02 00", cause: godwit.ErrSyntax, path: "P"},
		{name: "overflow", target: new(Row), bytes: "07 04 00 808004", cause: godwit.ErrOverflow, path: "Tags[1].N", offset: 3},
		{name: "overflow in a slice", target: new([]uint16), bytes: "04 00 808004", cause: godwit.ErrOverflow, path: "[1]", offset: 2},
		{name: "65 bits", target: new(uint64), bytes: "ffffffffffffffffff02", cause: godwit.ErrSyntax},
		{name: "endless varint", target: new(int), bytes: strings.Repeat("80", 20), cause: godwit.ErrSyntax},
		{name: "negative length", target: new(string), bytes: "01 61", cause: godwit.ErrSyntax},
		{name: "cut string", target: new(map[string]string), bytes: "02 026b 0861", cause: io.ErrUnexpectedEOF, path: "k", offset: 3},
		{name: "cut time", target: new(time.Time), bytes: "02", cause: io.ErrUnexpectedEOF},
		{name: "a second of nanoseconds", target: new(time.Time), bytes: "00 80a8d6b907", cause: godwit.ErrSyntax},
		{name: "lying length", target: new([]int), bytes: "feffffff0f", cause: io.ErrUnexpectedEOF},
		{name: "length of wide elements", target: new([]float64), bytes: "04 000000000000000000", cause: io.ErrUnexpectedEOF},
		{name: "bytes claimed twice", target: new([][]int8), bytes: "04 04 0000", cause: io.ErrUnexpectedEOF, path: "[0]", offset: 1},
		{name: "trailing bytes", target: new(bool), bytes: "01 00", cause: godwit.ErrSyntax, offset: 1},
		{name: "empty elements", target: new([]struct{}), bytes: "feffffff0f", cause: godwit.ErrLimit},
		{name: "empty entries", target: new(map[struct{}][0]int), bytes: "feffffff0f", cause: godwit.ErrLimit},
		{name: "length near 2^63", target: new([]byte), bytes: huge, cause: io.ErrUnexpectedEOF},
		{name: "unknown variant", target: new([]Shape), bytes: "02 010278", cause: godwit.ErrType, path: "[0]", offset: 1, option: shapes},
		{name: "no variant", target: new(Shape), bytes: "03", cause: godwit.ErrSyntax, option: shapes},
		{name: "inside a variant", target: new(Shape), bytes: "0208 01", cause: io.ErrUnexpectedEOF, path: "4.side", offset: 3, option: shapes},
		{name: "inside an any", target: new(Held), bytes: "06 a2 00 ff", cause: godwit.ErrSyntax, path: "V[1]", offset: 3},
		{name: "two values in an any", target: new(Held), bytes: "04 00 00", cause: godwit.ErrSyntax, path: "V", offset: 2},
		{name: "any beyond its length", target: new([2]any), bytes: "02 81 00", cause: io.ErrUnexpectedEOF, path: "[0]", offset: 1},
		{name: "unhashable key", target: new(map[any]bool), bytes: "02 02a0 01", cause: godwit.ErrType, offset: 1},
		{name: "invalid UTF-8", target: new([]string), bytes: "02 02ff", cause: godwit.ErrSyntax, path: "[0]", offset: 1, option: godwit.ValidateUTF8()},
		{name: "duplicate key", target: new(map[int]bool), bytes: "04 0200 0201", cause: godwit.ErrDuplicateKey, path: "[1]", offset: 3, option: godwit.RejectDuplicateKeys()},
		{name: "depth", target: new(Link), bytes: "01 01 00", cause: godwit.ErrLimit, path: "Next.Next", offset: 2, option: godwit.MaxDepth(2)},
		{name: "memory", target: new([]string), bytes: "04 00 00", cause: godwit.ErrLimit, option: godwit.MaxMemory(15)},
	} {
		for name, backEnd := range backEnds {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				err := godwit.Unmarshal(compact.Format, fromHex(t, c.bytes), fresh(c.target), backEnd, c.option)
				expectError(t, err, c.cause, c.path, c.offset)
			})
		}
	}
}

func TestWhatCannotBeExpressedIsRefused(t *testing.T) {
	for _, c := range []struct {
		value      any
		path, says string
	}{
		{struct{ C chan int }{}, "C", "channel"},
		{struct{ S Shape }{Circle{}}, "S", "godwit.Union"},
		{struct{ R godwit.Raw }{}, "R", "where a value ends"},
		{struct{ N atomic.Int64 }{}, "N", "sync/atomic"},
		{[]*bytes.Buffer{{}}, "[0]", "package bytes"},
		{Held{[]any{Inner{}}}, "V[0]", "unexported field b"},
	} {
		for _, backEnd := range backEnds {
			_, err := godwit.Marshal(compact.Format, c.value, backEnd)
			expectError(t, err, godwit.ErrUnsupported, c.path, -1)
			if err != nil && !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want it to say %q", err, c.says)
			}
		}
	}
	_, err := compact.MakeSerializer[struct{ In struct{ S Shape } }]()
	expectError(t, err, godwit.ErrUnsupported, "In.S", -1)
	_, err = compact.Marshal((*int)(nil))
	expectError(t, err, godwit.ErrUsage, "", -1)
}

func TestInvalidKeyFailsAlikeInEachBackEnd(t *testing.T) {
	pair := testkit.Pair{Format: compact.Format, Options: []godwit.Option{godwit.ValidateUTF8()}}
	for _, v := range []any{map[string]int{"\xff": 1}, new(any(map[string]any{"\xff": 1}))} {
		_, err := pair.Marshal(t, v)
		expectError(t, err, godwit.ErrUnsupported, `["\xff"]`, -1)
	}
}

func TestCyclesAreErrors(t *testing.T) {
	link, group, list, entries, box := new(Link), make(Group, 1), make(testkit.Nest, 1), map[int]any{}, new(Held)
	link.Next, group[0], list[0], entries[0], box.V = link, group, list, entries, box
	for _, v := range []any{link, group, list, entries, box} {
		for name, backEnd := range backEnds {
			if _, err := godwit.Marshal(compact.Format, v, backEnd, shapes); !errors.Is(err, godwit.ErrLimit) {
				t.Errorf("%s: %T: got %v", name, v, err)
			}
		}
	}
	if err := compact.Serialize(new(tape), link); !errors.Is(err, godwit.ErrLimit) {
		t.Errorf("Serialize: got %v", err)
	}
}

// allocated returns how many bytes f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestNestedClaimsAllocateLittle(t *testing.T) {
	data := append(bytes.Repeat([]byte{0xfe, 0xff, 0x07}, 300), make([]byte, 80_000)...)
	for name, decode := range map[string]func(*testkit.Nest) error{
		"bytes":  func(v *testkit.Nest) error { return compact.Unmarshal(data, v) },
		"stream": func(v *testkit.Nest) error { return compact.NewDecoder(bytes.NewReader(data)).Decode(v) },
		"calls":  func(v *testkit.Nest) error { return compact.Deserialize(foreign{compact.NewReader(data[:900])}, v) },
	} {
		var err error
		if size := allocated(func() { err = decode(new(testkit.Nest)) }); size > 4<<20 || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: allocated %d bytes and got %v", name, size, err)
		}
	}
}

func TestEmptyValuesTakeNoTime(t *testing.T) {
	type vast [math.MaxInt32]struct{}
	for name, backEnd := range backEnds {
		c, v := godwit.MustFor[[]vast](compact.Format, backEnd), make([]vast, 50_000_000)
		data, err := c.Marshal(&v)
		var back []vast
		if err != nil || len(data) != 4 || c.Unmarshal(data, &back) != nil || len(back) != len(v) {
			t.Errorf("%s: got % x, %v and %d elements", name, data, err, len(back))
		}
	}
}

func TestFailedAppendKeepsTheCallersBytes(t *testing.T) {
	c := godwit.MustFor[[]any](compact.Format)
	got, err := c.Append(append(make([]byte, 0, 200), "kept"...), &[]any{1, make(chan int)})
	if string(got) != "kept" || err == nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestUnmarshalersErrorIsPassedOn(t *testing.T) {
	err := compact.Unmarshal(fromHex(t, "00 020a"), new([2]netip.Addr))
	if e, ok := errors.AsType[*godwit.Error](err); !ok || e.Path != "[1]" || e.Offset != 1 || e.Err.Error() != new(netip.Addr).UnmarshalBinary([]byte{10}).Error() {
		t.Errorf("got %v", err)
	}
}
