package conformance_test

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// A tripwire counts the calls of hooks, readers and writers, and interrupts one of them.
type tripwire struct {
	calls, at int
	panics    bool
}

var (
	wire       tripwire // global, since hooks have no other way to it
	errTripped = errors.New("tripped")
)

func (w *tripwire) step() error {
	w.calls++
	if w.calls != w.at {
		return nil
	}
	if w.panics {
		panic(errTripped)
	}
	return errTripped
}

// recovered returns the result of call, or the panic of the tripwire.
func recovered(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause == errTripped { //nolint:errorlint // the very value
			err = errTripped
		} else if cause != nil {
			panic(cause)
		}
	}()
	return call()
}

type trippingText int

func (x trippingText) MarshalText() ([]byte, error) { return []byte(strconv.Itoa(int(x))), wire.step() }

func (x *trippingText) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	*x = trippingText(n)
	return errors.Join(err, wire.step())
}

// trippingSelfer goes on after a panic under it, as a careless hook might.
type trippingSelfer struct{ Parts []trippingText }

func (x *trippingSelfer) MarshalSelf(e *godwit.Encoder) error {
	_ = e.BeginArray(godwit.Uncounted)
	for _, part := range x.Parts {
		if err := wire.step(); err != nil {
			return err
		}
		_ = recovered(func() error { return e.Encode([]trippingText{part}) })
	}
	return e.EndArray()
}

func (x *trippingSelfer) UnmarshalSelf(d *godwit.Decoder) error {
	_, _ = d.BeginArray()
	for d.More() {
		var part []trippingText
		if err := wire.step(); err != nil {
			return err
		}
		_ = recovered(func() error { return d.Decode(&part) })
		x.Parts = append(x.Parts, part...)
	}
	return d.EndArray()
}

type trippingConverted struct{ N int }

type tripping struct {
	Serial    int
	Lists     [][]trippingText
	Keys      map[trippingText][]string
	Selfer    trippingSelfer
	Converted []trippingConverted
	Long      string
	Last      trippingText
}

func newTripping(serial int) tripping {
	return tripping{
		serial, [][]trippingText{{1, 2}, {3}}, map[trippingText][]string{4: {"inner"}}, trippingSelfer{[]trippingText{5, 6}},
		[]trippingConverted{{7}}, strings.Repeat("x", serial%2*70_000), 8, // every other value is written in pieces
	}
}

var trippingExtension = godwit.Extension(
	func(c trippingConverted) (int, error) { return c.N, wire.step() },
	func(n int) (trippingConverted, error) { return trippingConverted{n}, wire.step() })

type trippingWriter struct{ bytes.Buffer }

// Write takes half of p before it may be interrupted.
func (w *trippingWriter) Write(p []byte) (int, error) {
	half, _ := w.Buffer.Write(p[:len(p)/2])
	if err := wire.step(); err != nil {
		return half, err
	}
	rest, _ := w.Buffer.Write(p[half:])
	return half + rest, nil
}

type trippingReader struct{ io.Reader }

func (r trippingReader) Read(p []byte) (int, error) {
	if err := wire.step(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// atEachPoint runs trial with the tripwire at each of the calls that trial makes.
func atEachPoint(t *testing.T, trial func()) {
	defer func() { wire = tripwire{} }()
	for _, panics := range []bool{false, true} {
		for at := 1; !t.Failed(); at++ {
			wire = tripwire{at: at, panics: panics}
			trial()
			if t.Failed() {
				t.Logf("at call %d, with a panic: %v", at, panics)
			}
			if wire.calls < at {
				break
			}
		}
	}
}

// unwired returns the result of f, whose calls the tripwire does not see.
func unwired[T any](f func() T) T {
	defer func(saved tripwire) { wire = saved }(wire)
	wire = tripwire{}
	return f()
}

func TestAnEncoderThatWasInterruptedWritesRightValuesOrFails(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		s = s.with(trippingExtension)
		var each [3][]byte
		for serial := range each {
			each[serial] = s.stream(t, newTripping(serial))
		}
		atEachPoint(t, func() {
			var sink trippingWriter
			var want []byte
			e := s.encoder(&sink)
			for serial, data := range each {
				if recovered(func() error { return e.Encode(newTripping(serial)) }) == nil {
					want = append(want, data...)
					expectBytes(t, sink.Bytes(), want)
				}
			}
			var fresh bytes.Buffer
			e.Reset(&fresh)
			must(t, unwired(func() error { return e.Encode(newTripping(0)) }))
			expectBytes(t, fresh.Bytes(), each[0])
		})
	})
}

func TestADecoderThatWasInterruptedReadsRightValuesOrFails(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		s = s.with(trippingExtension)
		data := s.stream(t, newTripping(0), newTripping(2), newTripping(4))
		atEachPoint(t, func() {
			d, last, failures := s.decoder(trippingReader{iotest.HalfReader(&pieces{data[:20], data[20:99], data[99:]})}), -1, 0
			for range 5 {
				var got tripping
				if err := recovered(func() error { return d.Decode(&got) }); err == io.EOF && last/2+failures < 2 {
					t.Errorf("the stream ended after value %d and %d errors", last/2, failures)
				} else if err != nil {
					failures++
				} else if diff := testkit.Diff(got, newTripping(got.Serial), s.loss()); diff != "" || got.Serial <= last {
					t.Errorf("after value %d came value %d%s", last/2, got.Serial/2, diff)
				} else {
					last = got.Serial
				}
			}
			var got tripping
			d.Reset(bytes.NewReader(data))
			must(t, unwired(func() error { return d.Decode(&got) }))
			expect(t, got, newTripping(0))
		})
	})
}

func TestAnInterruptedCallLeavesNothingForTheNext(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		s = s.with(trippingExtension)
		data := s.encoded(t, newTripping(0))
		atEachPoint(t, func() {
			_ = recovered(func() error { return errorOf(s.marshal(newTripping(2))) })
			_ = recovered(func() error { return s.unmarshal(data, new(tripping)) })
			var got tripping
			must(t, unwired(func() error { return s.unmarshal(data, &got) }))
			expect(t, got, newTripping(0))
			expectBytes(t, unwired(func() []byte { return s.encoded(t, got) }), data)
		})
	})
}
