package conformance_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
)

// checkLinear fails if what a job allocates for each byte of its input grows with the
// input. prepare returns the job at 1, 10 and 100 times the size, and its bytes.
func checkLinear(t *testing.T, name string, prepare func(times int) (job func(), size int)) {
	t.Helper()
	const (
		growth = 3  // for slices that double, and maps
		floor  = 32 // bytes for each byte, below which a pool may hide all of a small job
	)
	least := 0.0
	for i, times := range []int{1, 1, 10, 100} { // the first run compiles
		job, size := prepare(times)
		each := float64(allocated(job)) / float64(size)
		if i > 1 && each > growth*max(least, floor) {
			t.Errorf("%s: %.0f bytes for each byte at %dx, and %.0f at 1x", name, each, times, least)
		}
		if i == 1 {
			least = each
		}
	}
}

// spell makes the text of err, which may be nil.
func spell(err error) {
	if err != nil {
		_ = err.Error()
	}
}

func TestWorkGrowsAsTheInputDoes(t *testing.T) {
	measures(t)
	unit := 3
	if testkit.Wide() {
		unit = 30
	}
	all.each(t, func(t *testing.T, s subject) {
		for _, b := range bulks() {
			s := s.with(b.options...)
			if _, err := s.marshal(b.value(1)); err != nil {
				continue
			}
			checkLinear(t, b.name, func(times int) (func(), int) {
				value := b.value(unit * times)
				data := s.encoded(t, value)
				return func() {
					spell(errorOf(s.with(godwit.Canonical()).marshal(value)))
					spell(s.with(strict...).unmarshal(data, zeroLike(value)))
					spell(s.unmarshal(data[:len(data)-1], zeroLike(value)))
					spell(s.decoder(bytes.NewReader(data)).Decode(zeroLike(value)))
					for _, target := range b.into {
						spell(s.unmarshal(data, target()))
					}
				}, len(data)
			})
		}
	})
}

func TestAnErrorDeepInsideCostsAsItsDepthDoes(t *testing.T) {
	measures(t)
	all.each(t, func(t *testing.T, s subject) {
		checkLinear(t, "decoding", func(times int) (func(), int) {
			data := s.encoded(t, nested(20*times, any(true), func(x any) any { return []any{x} }))
			return func() { spell(s.unmarshal(data, new(testkit.Nest))) }, len(data)
		})
		checkLinear(t, "encoding", func(times int) (func(), int) {
			value := nested(20*times, any(tt.Grade(-1)), func(x any) any { return map[string]any{"k": x} })
			return func() { spell(errorOf(s.with(godwit.Canonical()).marshal(value))) }, 20 * times
		})
	})
}

func TestAStreamOfUnsuitableValuesCostsAsItsLengthDoes(t *testing.T) {
	measures(t)
	keyed.each(t, func(t *testing.T, s subject) {
		checkLinear(t, "decoding", func(times int) (func(), int) {
			data := append(s.stream(t, strings.Repeat("x", 100*times)), bytes.Repeat(s.stream(t, 1), 30*times)...)
			return func() {
				d := s.decoder(bytes.NewReader(data))
				for err := error(nil); err != io.EOF; err = d.Decode(new(tt.Row)) {
					spell(err)
				}
			}, len(data)
		})
	})
}

// A doll decodes the doll inside it by a call of its own, and passes on its error as wrapDoll says.
type doll struct{}

var wrapDoll func(error) error

func (*doll) UnmarshalMsgpack(data []byte) error {
	return wrapDoll(msgpack.Unmarshal(data, new([]doll)))
}

func TestTheErrorOfNestedCallsIsShortAndCheap(t *testing.T) {
	measures(t)
	for name, wrap := range map[string]func(error) error{
		"as it is": func(err error) error { return err },
		"wrapped":  func(err error) error { return fmt.Errorf("doll: %w", err) },
		"as text":  func(err error) error { return errors.New("doll: " + err.Error()) },
	} {
		wrapDoll = wrap
		var err error
		checkLinear(t, name, func(times int) (func(), int) {
			depth := 20 * times
			if name == "as text" {
				depth = 100 + 10*times // so that the text is at its longest from the start
			}
			runtime.GC() // twice, which empties the pool, so that each size pays for all of its readers
			runtime.GC()
			data := append(bytes.Repeat([]byte{0x91}, depth), 0xc3)
			return func() { err = msgpack.Unmarshal(data, new(doll)); spell(err) }, len(data)
		})
		if text := err.Error(); len(text) > 5000 || name != "as text" && (len(text) > 300 || !strings.Contains(text, "want array") || !errors.Is(err, godwit.ErrType)) {
			t.Errorf("%s: got %d bytes: %.400s", name, len(text), text)
		}
	}
}
