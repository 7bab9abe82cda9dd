package cbor_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func TestDatesAreTimesAndOtherTaggedNumbersAreNot(t *testing.T) {
	date := time.Date(2031, 5, 6, 0, 0, 0, 0, time.UTC)
	for _, p := range []testkit.Pair{pair, with(godwit.TimeAs(godwit.TimeUnix))} {
		for _, hex := range []string{"d864 195785", "c6 d864 195785", "d903ec 6a" + text("2031-05-06"), "c6 c1 1a7361d780"} {
			p.Reads(t, hex, date)
			p.Reads(t, "81"+hex, []*time.Time{&date})
			if got, err := cbor.NewDecoder(bytes.NewReader(testkit.Hex(hex))).ReadTime(); err != nil || !got.Equal(date) {
				t.Errorf("ReadTime of %s: got %v, %v", hex, got, err)
			}
		}
		p.Reads(t, "d864 20", time.Unix(-86400, 0).UTC())
		for _, hex := range []string{
			"c6 01", "d903e9 f93e00", "d864 c6 01", "d864 f93e00", "d864 1b7fffffffffffffff", "d864 c24101",
			"d903ec 01", "d903ec 6a" + text("2031-02-30"),
		} {
			p.Refuses(t, hex, new(time.Time), godwit.ErrType)
			p.Refuses(t, hex, new(*time.Time), godwit.ErrType)
		}
		p.Reads(t, "d864 f6", time.Time{})
		p.Reads(t, "d864 f6", (*time.Time)(nil))
	}
	pair.Refuses(t, "c2 4101", new(time.Time), godwit.ErrType)
	pair.ReadsAny(t, "d864 01", cbor.Tag{Number: 100, Content: int64(1)})
}

func TestATagWhoseContentIsNotItsValueIsRefusedByName(t *testing.T) {
	for _, c := range []struct {
		hex    string
		target func() any
		tag    int
	}{
		{"d90100 82 a1 65 6265727468 01 a1 d81900 02", func() any { return new([]struct{ Berth int }) }, 25},
		{"a1 6141 d81900", func() any { return new(testtypes.Row) }, 25},
		{"a1 d81900 01", func() any { return new(map[string]int) }, 25},
		{"82 d81c 05 d81d 00", func() any { return new([]*int) }, 29},
		{"c6 d81d 00", func() any { return new(time.Time) }, 29},
		{"d871 82 8101 e0", func() any { return new([]any) }, 113},
		{"d9e000 82 01 02", func() any { return new(testtypes.Row) }, 57344},
	} {
		_, err := pair.Unmarshal(t, testkit.Hex(c.hex), c.target)
		if !errors.Is(err, godwit.ErrType) || !strings.Contains(err.Error(), fmt.Sprint("tag ", c.tag)) {
			t.Errorf("%s: got %v, want an error that names tag %d", c.hex, err, c.tag)
		}
	}
	pair.Reads(t, "d90100 d81c a2 d81c 6141 01 6158 d81900", testtypes.Row{A: 1})
	pair.ReadsAny(t, "d81900", cbor.Tag{Number: 25, Content: int64(0)})
}

func TestNilUnderATagIsNil(t *testing.T) {
	pair.Reads(t, "c6 f6", (*int)(nil))
	pair.Reads(t, "82 c6c6f7 c6f6", []**testtypes.Row{nil, nil})
	pair.Reads(t, "c6 f6", &cbor.Tag{Number: 6})
	pair.Reads(t, "c6 f6", &godwit.Raw{0xc6, 0xf6})
}

func TestAFloatTimeIsItsShortestDecimal(t *testing.T) {
	pair.Reads(t, "c1 fb41dcd88ef647df3b", time.Unix(1935817689, 123e6).UTC())
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		microseconds := random.Int64N(1<<(1+random.IntN(51))) * (1 - 2*random.Int64N(2))
		float := fmt.Sprintf("fb%016x", math.Float64bits(float64(microseconds)/1e6))
		pair.Reads(t, "c1"+float, time.UnixMicro(microseconds).UTC())
		pair.Reads(t, float, time.UnixMicro(microseconds).UTC())
	}
}

func TestALeapSecondIsTheSecondAfterIt(t *testing.T) {
	newYear := time.Date(2017, 1, 1, 0, 0, 0, 0, time.UTC)
	pair.Reads(t, "c0 74"+text("2016-12-31T23:59:60Z"), newYear)
	pair.ReadsAny(t, "c0 76"+text("2016-12-31T23:59:60.5Z"), newYear.Add(time.Second/2))
	pair.Reads(t, "c0 7819"+text("2017-01-01T05:29:60+05:30"), newYear.In(time.FixedZone("", 19800)))
	for _, never := range []string{"2016-12-31T23:58:60Z", "2016-12-30T23:59:60Z", "2016-12-31T23:59:61Z"} {
		pair.Refuses(t, "c0 74"+text(never), new(time.Time), godwit.ErrSyntax)
	}
}

type ownBytes []byte

func (b *ownBytes) UnmarshalCBOR(data []byte) error {
	*b = bytes.Clone(data)
	return nil
}

func TestARawKeepsTheSelfDescribingTag(t *testing.T) {
	raw := godwit.Raw(testkit.Hex("d9d9f7 d9d9f7 01"))
	pair.Reads(t, "d9d9f7 d9d9f7 01", raw)
	pair.Reads(t, "a1 00 d9d9f7 d9d9f7 01", map[int]*godwit.Raw{0: &raw})
	pair.Writes(t, raw, "d9d9f7 d9d9f7 01")
	pair.Reads(t, "d9d9f7 01", ownBytes{1})

	var got godwit.Raw
	d := cbor.NewDecoder(bytes.NewReader(raw))
	kind, peekErr := d.Peek()
	if err := errors.Join(peekErr, d.Decode(&got)); err != nil || kind != godwit.KindInt || !bytes.Equal(got, raw) {
		t.Errorf("after Peek: got %v, %x, %v", kind, got, err)
	}
}
