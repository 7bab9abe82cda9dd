package token_test

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
)

func open(data string, source io.Reader) *token.Input {
	in := &token.Input{Config: new(config.Default())}
	in.Open([]byte(data))
	if source != nil {
		in.Stream = new(token.NewStream(source))
	}
	return in
}

func TestNestedClaimsShareTheInput(t *testing.T) {
	in := open("0123456789", nil)
	if err := errors.Join(in.Claim(3, 2, 0), in.Claim(4, 1, 0)); err != nil {
		t.Fatal(err)
	}
	for _, n := range []int{1, math.MaxInt} {
		if err := in.Claim(n, 4, 0); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%d more: got %v", n, err)
		}
	}
}

func TestChargesNeverWrapAround(t *testing.T) {
	in := open("0123456789", nil)
	if want := int64(64<<20 + 256*10); in.Budget != want {
		t.Errorf("the budget is %d, want %d", in.Budget, want)
	}
	for _, err := range []error{in.Charge(math.MaxInt/2+1, 4, 0), in.Charge(1, 1, 0)} {
		if !errors.Is(err, fault.ErrLimit) {
			t.Errorf("got %v", err)
		}
	}
}

func TestABufferGrowsOnlyAsBytesArrive(t *testing.T) {
	in := open("", strings.NewReader(strings.Repeat("x", 10_000)))
	if err := in.Need(200<<20, 0); !errors.Is(err, io.ErrUnexpectedEOF) || cap(in.Buf) > 40_000 {
		t.Errorf("got %v, with room for %d bytes", err, cap(in.Buf))
	}
	if err := in.Need(256<<20+1, 0); !errors.Is(err, fault.ErrLimit) {
		t.Errorf("beyond the default limit: got %v", err)
	}
}

func TestExactReadsLeaveTheRestInTheSource(t *testing.T) {
	source := strings.NewReader("0123456789")
	in := open("", source)
	in.Config.Flags = config.ExactReads
	if err := in.Need(3, 0); err != nil || source.Len() != 7 {
		t.Errorf("got %v, with %d bytes left", err, source.Len())
	}
}

func TestPlacesCountWhatWasReleased(t *testing.T) {
	text := "one\n" + strings.Repeat("two é ", 100) + "and x"
	in := open("", strings.NewReader(text))
	in.CountLines = token.CountLines
	if err := in.Need(uint64(len(text)), 0); err != nil {
		t.Fatal(err)
	}
	in.Pos = strings.Index(text, "and")
	in.Release()
	e := fault.Truncated(in.Pos + len("and "))
	in.Locate(e)
	if in.Pos != 0 || e.Offset != int64(len(text)-1) || e.Line != 2 || e.Column != 605 {
		t.Errorf("got offset %d, line %d, column %d", e.Offset, e.Line, e.Column)
	}
}
