package codec_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/rpc"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/internal/testkit"
)

func TestANumberThatRunsOnIsNoValue(t *testing.T) {
	targets := testkit.TypesOf(0, uint8(0), 0.0, float32(0), new(int), "", codec.Raw{}, Number{}, verbatim{})
	for _, input := range []string{"2024-01-05", " 1.2.3", "01", "1e5e5", "-1+1", "7-", "1e1.5"} {
		for _, typ := range append(targets, reflect.TypeFor[any]()) {
			for i, source := range sources {
				v := reflect.New(typ)
				if err := source([]byte(input), new(codec.JsonHandle)).Decode(v.Interface()); !errors.Is(err, godwit.ErrSyntax) || !v.Elem().IsZero() {
					t.Errorf("%q from source %d into %v: got %v, %v", input, i, typ, v.Elem(), err)
				}
			}
		}
	}
	var a, b int
	if d := codec.NewDecoderString("1 -2", new(codec.JsonHandle)); errors.Join(d.Decode(&a), d.Decode(&b)) != nil || a != 1 || b != -2 {
		t.Errorf("got %d and %d", a, b)
	}
}

// A Number is a Selfer that is written as one.
type Number struct{ N int }

func (n *Number) CodecEncodeSelf(e *codec.Encoder) { e.MustEncode(n.N) }
func (n *Number) CodecDecodeSelf(d *codec.Decoder) { d.MustDecode(&n.N) }

type verbatim struct{ Text string }

func (v *verbatim) MarshalJSON() ([]byte, error)    { return []byte(v.Text), nil }
func (v *verbatim) UnmarshalJSON(data []byte) error { v.Text = string(data); return nil }

type connection struct {
	io.Reader
	io.Writer
}

func (connection) Close() error { return nil }

func TestAnErrorWithNoTextFailsItsCall(t *testing.T) {
	for _, failure := range []string{"82a4636f6465cd01f4a76d657373616765a0", "81a76d657373616765c400", "92cd01f4a0", "a0", "80", "90", "c2"} {
		for _, h := range []*codec.MsgpackHandle{{}, {WriteExt: true}} {
			c := codec.MsgpackSpecRpc.ClientCodec(connection{hex.NewDecoder(strings.NewReader("940100" + failure + "c0")), io.Discard}, h)
			var r rpc.Response
			if err := errors.Join(c.ReadResponseHeader(&r), c.ReadResponseBody(nil)); err != nil || r.Error == "" {
				t.Errorf("%s: got %+v, %v", failure, r, err)
			}
		}
	}
}

// A fuse makes one call fail, of all those that hooks, a reader and a writer get.
type fuse struct {
	left int // the calls before that one
	how  int
}

// The ways to fail. A method that has no error to return panics instead.
const (
	byError = iota
	byPanic
	byGoexit
	ways
)

var (
	errBlown = errors.New("the fuse has blown")
	// lit is the fuse of the tests in this package, none of which is parallel.
	lit = fuse{left: -1}
)

func (f *fuse) burn() error {
	f.left--
	switch {
	case f.left != -1:
		return nil
	case f.how == byPanic:
		panic(errBlown)
	case f.how == byGoexit:
		runtime.Goexit()
	}
	return errBlown
}

func (f *fuse) mustBurn() {
	if err := f.burn(); err != nil {
		panic(err)
	}
}

// attempt returns the outcome of call, which the fuse may interrupt.
func attempt(call func() error) error {
	outcome := make(chan error)
	go func() {
		err := errBlown
		defer func() {
			if cause := recover(); cause != nil && cause != errBlown {
				panic(cause)
			}
			outcome <- err
		}()
		err = call()
	}()
	return <-outcome
}

type fusedReader struct {
	io.Reader
	most int
}

func (r fusedReader) Read(b []byte) (int, error) {
	if err := lit.burn(); err != nil {
		return 0, err
	}
	return r.Reader.Read(b[:min(len(b), r.most)])
}

type fusedWriter struct{ io.Writer }

func (w fusedWriter) Write(b []byte) (int, error) {
	n, _ := w.Writer.Write(b[:len(b)/2])
	if err := lit.burn(); err != nil {
		return n, err
	}
	_, err := w.Writer.Write(b[n:])
	return len(b), err
}

// lent holds, for each thing that a hook was given, a check that it is as the hook left it.
var lent []func() bool

func keepAddress(p *string) {
	text := *p
	lent = append(lent, func() bool { return *p == text })
}

func keepBytes(data []byte) string {
	text := string(data)
	lent = append(lent, func() bool { return string(data) == text })
	return text
}

// These types have one kind of hook each, which burns the fuse and keeps what it is given.
type (
	selfed    struct{ Text string }
	marshaled struct{ Text string }
	extended  struct{ Text string }
	wrapped   struct{ Inner marshaled } // under SelfExt
	missing   struct{ text string }
	extension struct{}
)

func (s *selfed) CodecEncodeSelf(e *codec.Encoder) {
	keepAddress(&s.Text)
	lit.mustBurn()
	e.MustEncode([]marshaled{{s.Text}})
	lit.mustBurn()
}

func (s *selfed) CodecDecodeSelf(d *codec.Decoder) {
	var inner [1]marshaled
	lit.mustBurn()
	_ = d.Decode(&inner) // the outer call fails all the same
	lit.mustBurn()
	s.Text = inner[0].Text
	keepAddress(&s.Text)
}

func (m *marshaled) MarshalText() ([]byte, error) {
	keepAddress(&m.Text)
	return []byte(m.Text), lit.burn()
}

func (m *marshaled) UnmarshalText(data []byte) error {
	m.Text = keepBytes(data)
	keepAddress(&m.Text)
	return lit.burn()
}

func (m *marshaled) MarshalBinary() ([]byte, error)    { return m.MarshalText() }
func (m *marshaled) UnmarshalBinary(data []byte) error { return m.UnmarshalText(data) }

func (m *missing) CodecMissingFields() map[string]any {
	keepAddress(&m.text)
	lit.mustBurn()
	return map[string]any{m.text: true}
}

func (m *missing) CodecMissingField(name []byte, _ any) bool {
	m.text = keepBytes(name)
	keepAddress(&m.text)
	lit.mustBurn()
	return true
}

func (x extension) WriteExt(v any) []byte { return []byte(x.ConvertExt(v).(string)) }

func (x extension) ReadExt(dst any, src []byte) { x.UpdateExt(dst, keepBytes(src)) }

func (extension) ConvertExt(v any) any {
	keepAddress(&v.(*extended).Text)
	lit.mustBurn()
	return v.(*extended).Text
}

func (extension) UpdateExt(dst, src any) {
	dst.(*extended).Text = src.(string)
	keepAddress(&dst.(*extended).Text)
	lit.mustBurn()
}

// A Shelf has values of T in each kind of container.
type Shelf[T comparable] struct {
	Name   string
	One    T
	List   []T
	Values map[string]T
	Nested map[string][1]T
	Ptr    *T
	Ratio  float64
	Raw    []byte
	Loose  any
}

func shelfOf[T comparable](g *testkit.Gen, newT func(string) T) any {
	word := func() string { return fmt.Sprint("w", g.IntN(1000)) }
	item := func() T { return newT(word()) }
	return &Shelf[T]{
		word(), item(), []T{item(), item()}, map[string]T{"a": item(), "bb": item()}, map[string][1]T{"cc": {item()}, "d": {item()}},
		new(item()), float64(g.IntN(9)), []byte(word()), []any{true, []any{false}},
	}
}

// hookedValues returns a handle and pointers to some values with hooks.
func hookedValues(t *testing.T, g *testkit.Gen) (codec.Handle, []any) {
	h := testkit.Pick(g, append(handles(), &codec.MsgpackHandle{WriteExt: true})...)
	b := basic(h)
	b.Canonical, b.ReaderBufferSize = true, testkit.Pick(g, 0, 64)
	if err := errors.Join(b.SetExt(reflect.TypeFor[extended](), 70, extension{}), b.SetExt(reflect.TypeFor[wrapped](), 71, codec.SelfExt)); err != nil {
		t.Fatal(err)
	}
	values := make([]any, 3)
	for i := range values {
		values[i] = testkit.Pick(g,
			shelfOf(g, func(s string) selfed { return selfed{s} }),
			shelfOf(g, func(s string) marshaled { return marshaled{s} }),
			shelfOf(g, func(s string) extended { return extended{s} }),
			shelfOf(g, func(s string) wrapped { return wrapped{marshaled{s}} }),
			shelfOf(g, func(s string) missing { return missing{s} }),
			any(&selfed{"alone"}))
	}
	return h, values
}

// eachFuse runs test with many handles, values and fuses, and then checks what hooks were given.
func eachFuse(t *testing.T, test func(g *testkit.Gen, h codec.Handle, values []any, light func()) error) {
	for seed := range rounds(1000) {
		g := testkit.New(seed, testkit.Model{})
		h, values := hookedValues(t, g)
		err := test(g, h, values, func() { lit = fuse{g.IntN(1 << g.IntN(9)), g.IntN(ways)} })
		for _, unchanged := range lent {
			if err == nil && !unchanged() {
				err = errors.New("memory that a hook was given has changed")
			}
		}
		lit, lent = fuse{left: -1}, nil
		if err != nil {
			t.Fatalf("seed %d, %s: %v", seed, h.Name(), err)
		}
	}
}

func TestEncoderGivesRightValuesOrErrors(t *testing.T) {
	eachFuse(t, func(g *testkit.Gen, h codec.Handle, values []any, light func()) error {
		want := encode(t, h, values...)
		var stream bytes.Buffer
		var data []byte
		e, toStream := codec.NewEncoder(nil, h), g.OneIn(2)
		for round := range 2 { // the second shows that a reset leaves nothing behind
			stream.Reset()
			e.ResetBytes(&data)
			if toStream {
				e.Reset(fusedWriter{&stream})
			}
			lit.left = -1
			if round == 0 {
				light()
			}
			var failure error
			for _, v := range values {
				err := attempt(func() error { return e.Encode(v) })
				if failure != nil && err == nil || round == 1 && err != nil {
					return fmt.Errorf("round %d: got %w after %w", round, err, failure)
				}
				failure = err
			}
			if toStream {
				data = stream.Bytes()
			}
			if !bytes.HasPrefix(want, data) || failure == nil && len(data) != len(want) {
				return fmt.Errorf("round %d: got %s, want %s", round, testkit.Show(data), testkit.Show(want))
			}
		}
		return nil
	})
}

func newLike(pointer any) any { return reflect.New(reflect.TypeOf(pointer).Elem()).Interface() }

func TestDecoderGivesRightValuesOrErrors(t *testing.T) {
	eachFuse(t, func(g *testkit.Gen, h codec.Handle, values []any, light func()) error {
		data := encode(t, h, values...)
		d, most := codec.NewDecoder(nil, h), testkit.Pick(g, 0, 1, 7, 1000)
		var got, want []any
		for round := range 2 {
			d.ResetBytes(data)
			if most > 0 {
				d.Reset(fusedReader{bytes.NewReader(data), most})
			}
			lit.left = -1
			if round == 0 {
				light()
			}
			var failure error
			for _, v := range values {
				target := newLike(v)
				err := attempt(func() error { return d.Decode(target) })
				if failure != nil && err == nil || round == 1 && err != nil {
					return fmt.Errorf("round %d: got %w after %w", round, err, failure)
				}
				failure = err
				if err == nil {
					got, want = append(got, target), append(want, v)
				}
			}
		}
		if !reflect.DeepEqual(got, want) { // now that later calls have had their chance to change them
			return errors.New(testkit.Diff(got, want, 0))
		}
		return nil
	})
}

func TestRPCGivesRightValuesOrErrors(t *testing.T) {
	eachFuse(t, func(g *testkit.Gen, h codec.Handle, values []any, light func()) error {
		var framing codec.Rpc = codec.GoRpc
		if h.Name() == "msgpack" && g.OneIn(2) {
			framing = codec.MsgpackSpecRpc
		}
		var wire bytes.Buffer
		client := framing.ClientCodec(connection{nil, fusedWriter{&wire}}, h)
		server := framing.ServerCodec(connection{fusedReader{&wire, testkit.Pick(g, 7, 1000)}, nil}, h)
		light()
		var sent []uint64
		for i, v := range values {
			r := &rpc.Request{Seq: uint64(i), ServiceMethod: "Service.Method"}
			if attempt(func() error { return client.WriteRequest(r, v) }) == nil {
				sent = append(sent, r.Seq)
			}
		}
		sound := lit.left < 0 // nothing more will fail
		for _, seq := range sent {
			var r rpc.Request
			target := newLike(values[seq])
			if err := attempt(func() error { return server.ReadRequestHeader(&r) }); err != nil && !sound {
				return nil // as net/rpc stops here
			}
			err := attempt(func() error { return server.ReadRequestBody(target) })
			if r.Seq != seq || r.ServiceMethod != "Service.Method" || (err == nil || sound) && !reflect.DeepEqual(target, values[seq]) {
				return fmt.Errorf("request %d is %+v, %v, %w", seq, r, target, err)
			}
		}
		return nil
	})
}

func TestAChannelsElementsHaveAddressesOfTheirOwn(t *testing.T) {
	forEachHandle(t, func(t *testing.T, h codec.Handle) {
		lent = nil
		codec.NewDecoderBytes(encode(t, h, []marshaled{{"first"}, {"second"}}), h).MustDecode(make(chan marshaled, 2))
		for _, unchanged := range lent {
			if !unchanged() {
				t.Error("memory that a hook was given has changed")
			}
		}
	})
}
