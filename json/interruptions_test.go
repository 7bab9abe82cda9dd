package json_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

// A fuse panics if it is true.
type fuse bool

func (f fuse) MarshalJSON() ([]byte, error) {
	if f {
		panic("boom")
	}
	return []byte("false"), nil
}

func (*fuse) UnmarshalJSON(text []byte) error {
	_, err := fuse(text[0] == 't').MarshalJSON()
	return err
}

type parcel struct {
	N     []int
	Fuse  fuse
	Named map[string][]parcel
}

func (d dice) parcel(depth int) parcel {
	p := parcel{N: d.Perm(d.IntN(4)), Fuse: fuse(d.OneIn(8))}
	if depth > 0 {
		p.Named = map[string][]parcel{"k": {d.parcel(depth - 1), d.parcel(0)}}
	}
	return p
}

func (p parcel) text() string {
	named := "null"
	if kids := p.Named["k"]; kids != nil {
		named = `{"k":[` + kids[0].text() + "," + kids[1].text() + "]}"
	}
	return fmt.Sprintf(`{"N":%s,"Fuse":%v,"Named":%s}`, strings.ReplaceAll(fmt.Sprint(p.N), " ", ","), p.Fuse, named)
}

func TestDecoderLosesOnlyTheValueThatPanics(t *testing.T) {
	for seed := range uint64(300) {
		d := newDice(seed)
		var parcels []parcel
		var texts []string
		for range 6 {
			p := d.parcel(d.IntN(3))
			parcels, texts = append(parcels, p), append(texts, p.text())
		}
		inArray, text := d.OneIn(2), strings.Join(texts, " ")
		if inArray {
			text = "[" + strings.Join(texts, ",") + "]"
		}
		source := strings.NewReader(text)
		in := json.NewDecoder(readerFunc(func(b []byte) (int, error) {
			if d.OneIn(10) {
				panic(errQuiet)
			}
			n, err := source.Read(b[:min(len(b), d.IntN(40))])
			if d.OneIn(5) {
				err = errQuiet
			}
			return n, err
		}))
		// persist repeats a call until the reader lets it through.
		persist := func(call func() error) (cause any, err error) {
			for cause = errQuiet; cause == errQuiet || err == errQuiet; {
				err = nil
				cause = panicOf(func() { err = call() })
			}
			return cause, err
		}
		if inArray {
			_, _ = persist(func() error { _, err := in.Token(); return err })
		}
		for i, want := range parcels {
			var got parcel
			cause, err := persist(func() error { return in.Decode(&got) })
			if blows := strings.Contains(texts[i], "true"); err != nil || blows != (cause != nil) || !blows && !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, value %d of %s: got %v, %v, panic %v", seed, i, text, got, err, cause)
			}
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

func TestEncoderGoesOnAsEncodingJSONDoes(t *testing.T) {
	type encoder interface{ Encode(any) error }
	run := func(seed uint64, open func(io.Writer) encoder) string {
		var log strings.Builder
		d := newDice(seed)
		out := open(writerFunc(func(b []byte) (int, error) {
			if d.OneIn(12) {
				return 0, errQuiet
			}
			return log.Write(b)
		}))
		for range 8 {
			var err error
			cause := panicOf(func() { err = out.Encode(d.parcel(d.IntN(3))) })
			fmt.Fprintln(&log, cause, err)
		}
		return log.String()
	}
	for seed := range uint64(100) {
		got := run(seed, func(w io.Writer) encoder { return json.NewEncoder(w) })
		if want := run(seed, func(w io.Writer) encoder { return std.NewEncoder(w) }); got != want {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
		}
	}
}

func TestOneHugeValueIsNotHeldForEver(t *testing.T) {
	const size = 4 << 20
	huge := `["\n<` + strings.Repeat("x", size) + `"]`
	settles := func(name string, large, small func() error) {
		before, err := testkit.LiveHeap(), large()
		for range 3 { // a pool drops a buffer that is out of this goroutine's reach after two collections
			for range 20 {
				err = errors.Join(err, small())
			}
			runtime.GC()
		}
		if held := testkit.HeapWithPools() - before; err != nil || held > size/2 {
			t.Errorf("%s holds %d bytes; error %v", name, held, err)
		}
		runtime.KeepAlive(small)
	}
	in := json.NewDecoder(io.MultiReader(strings.NewReader(huge), readerFunc(func(b []byte) (int, error) { return copy(b, "[] "), nil })))
	decode := func() error { return in.Decode(new([]string)) }
	settles("a Decoder", decode, decode)

	out, raw := json.NewEncoder(io.Discard), std.RawMessage(huge)
	settles("an Encoder", func() error {
		out.SetIndent("", " ")
		defer out.SetIndent("", "")
		return out.Encode(raw)
	}, func() error { return out.Encode(std.RawMessage("1")) })
	runtime.KeepAlive(huge)
	runtime.KeepAlive(raw)
}

func TestWhitespaceWithNoTokenAfterItStaysUnread(t *testing.T) {
	for _, text := range []string{"1 \n ", "[] \n x", `{} "\a"`} {
		ours, theirs := json.NewDecoder(strings.NewReader(text)), std.NewDecoder(strings.NewReader(text))
		for range 2 {
			_, _ = ours.Decode(new(any)), theirs.Decode(new(any))
		}
		got, _ := io.ReadAll(ours.Buffered())
		want, _ := io.ReadAll(theirs.Buffered())
		if !bytes.Equal(got, want) || ours.InputOffset() != theirs.InputOffset() {
			t.Errorf("%q: %q is left at %d, want %q at %d", text, got, ours.InputOffset(), want, theirs.InputOffset())
		}
	}
}
