package conformance_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

// A JSON stream first tries to decode what has arrived. A reader that gives one byte at a
// time never lets that succeed, so it shows what the outcome must be.
func TestAValueThatHasPartlyArrivedLeavesNoTrace(t *testing.T) {
	type record struct {
		Name  string
		Tags  map[string]int
		List  []*int
		Extra any
	}
	type decoder interface {
		Decode(any) error
		InputOffset() int64
	}
	values := []string{
		`{"Name":"a\n","Tags":{"x":1,"y":2},"List":[1,null,30],"Extra":[{"k":1.5}]}`,
		`{"List":[123456],"Name":7,"Tags":{"z":3}}`,
		" \n{\"Tags\":{}\n,\"Name\":\"b\"}", `[1]`, `null`,
		`{"Name":"c","Tags":{"x":1}]`,
	}
	for name, open := range map[string]func(io.Reader) decoder{
		"godwit":  func(r io.Reader) decoder { return godwit.NewDecoder(json.Format, r) },
		"Recycle": func(r io.Reader) decoder { return godwit.NewDecoder(json.Format, r, godwit.Recycle()) },
		"json":    func(r io.Reader) decoder { return json.NewDecoder(r) },
	} {
		text := []byte(strings.Join(values, "\n"))
		for _, start := range []func() *record{
			func() *record { return new(record) },
			func() *record { return &record{Name: "old", Tags: map[string]int{"old": 1}} },
		} {
			for cut := range text {
				quick, slow := open(&pieces{text[:cut], text[cut:]}), open(iotest.OneByteReader(bytes.NewReader(text)))
				for i := range values {
					got, want := start(), start()
					d := testkit.DiffErrors(quick.Decode(got), slow.Decode(want)) + testkit.Diff(got, want, 0)
					if d != "" || quick.InputOffset() != slow.InputOffset() {
						t.Fatalf("%s, cut at %d, value %d, ending at %d and not %d: %s", name, cut, i, quick.InputOffset(), slow.InputOffset(), d)
					}
				}
			}
		}
	}
}

// tally counts the calls of its method.
type tally struct{}

var tallied int

func (*tally) UnmarshalText([]byte) error { tallied++; return nil }

func TestAHookIsCalledOnceWhereverItsValueIsCut(t *testing.T) {
	type word string
	counting := godwit.Extension(func(w word) (string, error) { return string(w), nil }, func(s string) (word, error) {
		tallied++
		return word(s), nil
	})
	for text, target := range map[string]func() any{
		`{"A":["x"],"B":1}`:    func() any { return new(struct{ A []*tally }) },
		`[{"x":1},{}]`:         func() any { return new([]map[tally]int) },
		`{"A":{"k":"x"},"":1}`: func() any { return new(struct{ A map[string]word }) },
	} {
		for cut := range text {
			tallied = 0
			must(t, godwit.NewDecoder(json.Format, &pieces{[]byte(text[:cut]), []byte(text[cut:])}, counting).Decode(target()))
			if tallied != 1 {
				t.Errorf("%s, cut at %d: the hook was called %d times", text, cut, tallied)
			}
		}
	}
}

func TestAReaderMayFailAfterMuchWhitespace(t *testing.T) {
	d := godwit.NewDecoder(json.Format, &pieces{[]byte("[1]" + strings.Repeat(" ", 100)), errBroken, []byte("[2]")})
	expectNext(t, d, []int{1})
	if err := d.Decode(new([]int)); !errors.Is(err, errBroken) {
		t.Fatalf("got %v, want the reader's error", err)
	}
	expectNext(t, d, []int{2})
	expectEOF(t, d)
}

// A measuring reader notes the most that it is asked for.
type measuring struct {
	io.Reader
	most int
}

func (m *measuring) Read(p []byte) (int, error) {
	m.most = max(m.most, len(p))
	return m.Reader.Read(p)
}

func TestABusyStreamOfSeveralTypesKeepsABoundedBuffer(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		type header struct{ Seq int }
		type body struct{ Text string }
		random := rand.New(rand.NewPCG(1, 2))
		var out bytes.Buffer
		e := godwit.NewEncoder(s.format, &out, s.options...)
		bodies := make([]body, 400)
		for i := range bodies {
			bodies[i].Text = strings.Repeat("x", random.IntN(5000))
			must(t, errors.Join(e.Encode(&header{i}), e.Encode(&bodies[i])))
		}
		source := &measuring{Reader: &out}
		d := godwit.NewDecoder(s.format, source, s.options...)
		for i, want := range bodies {
			expectNext(t, d, header{i})
			expectNext(t, d, want)
		}
		expectEOF(t, d)
		if source.most > 160<<10 {
			t.Errorf("the Decoder asked for %d bytes at once", source.most)
		}
	})
}
