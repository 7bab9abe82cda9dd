package gocodec

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of the differential test")
	seeds     = flag.Uint64("seeds", 500, "how many seeds it tries in each format")
)

// A trial is one random case on one side.
type trial struct {
	*generator
	handle any
	typ    reflect.Type
	value  reflect.Value // a pointer

}

func newTrial(s *side, format string, seed uint64) *trial {
	g := newGenerator(s, format, seed)
	t := g.typ(3)
	return &trial{generator: g, handle: s.handle(format, g.options), typ: t, value: g.value(t)}
}

// An outcome is what a side did.
type outcome struct {
	result string
	err    error
}

// against returns the part of o around its first difference from other.
func (o outcome) against(other outcome) string {
	if o.err != nil {
		return fmt.Sprintf("error: %.200v", o.err)
	}
	same := 0
	for same < min(len(o.result), len(other.result)) && o.result[same] == other.result[same] {
		same++
	}
	return fmt.Sprintf("%.160s", o.result[max(0, same-80):])
}

func (o outcome) agrees(other outcome) bool {
	return (o.err == nil) == (other.err == nil) && (o.err != nil || o.result == other.result)
}

// encode writes the value twice, through a pointer and by value.
func (c *trial) encode(toStream bool) (data []byte, o outcome) {
	var stream bytes.Buffer
	e := c.side.bytesEncoder(&data, c.handle)
	if toStream {
		e = c.side.encoder(&stream, c.handle)
	}
	err := e.Encode(c.value.Interface())
	first, counted := len(data)+stream.Len(), written(e)
	if err == nil && !isPointerShaped(c.value.Elem()) {
		err = e.Encode(c.value.Elem().Interface())
	}
	data = append(data, stream.Bytes()...)
	if err != nil {
		return nil, outcome{err: err}
	}
	return data[:first], outcome{result: fmt.Sprintf("%d %d %s", counted, written(e), c.spell(data))}
}

// written returns e's own count of its bytes, or 0 if it keeps none.
func written(e encoder) int {
	if counter, ok := e.(interface{ NumBytesWritten() int }); ok {
		return counter.NumBytesWritten()
	}
	return 0
}

func (c *trial) spell(data []byte) string {
	if c.format == "json" {
		return fmt.Sprintf("%q", data)
	}
	return fmt.Sprintf("%x", data)
}

// targets are what a value is decoded into.
var targets = []struct {
	name string
	make func(*trial) reflect.Value
}{
	{"a zero value", func(c *trial) reflect.Value { return reflect.New(c.typ) }},
	{"an any", func(*trial) reflect.Value { return reflect.New(anyType) }},
	{"a used value", func(c *trial) reflect.Value { return c.generator.value(c.typ) }},
	{"a kindred type", func(c *trial) reflect.Value { return reflect.New(c.kindred(c.typ)) }},
}

// kindred returns t with some of its parts changed.
func (g *generator) kindred(t reflect.Type) reflect.Type {
	switch kind := t.Kind(); {
	case g.IntN(4) == 0:
		return g.typ(1)
	case t.Name() != "":
	case kind == reflect.Pointer:
		return g.kindred(t.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		elem := g.kindred(t.Elem())
		return oneOf(g, reflect.SliceOf(elem), reflect.ArrayOf(2, elem))
	case kind == reflect.Map:
		elem := g.kindred(t.Elem())
		return oneOf(g, reflect.MapOf(t.Key(), elem), reflect.MapOf(oneOf(g, keyTypes...), elem), reflect.SliceOf(anyType))
	case kind == reflect.Struct:
		fields := slices.Collect(t.Fields())
		for i := range fields {
			fields[i].Type = g.kindred(fields[i].Type)
		}
		return reflect.StructOf(slices.DeleteFunc(fields, func(reflect.StructField) bool { return g.IntN(5) == 0 }))
	}
	return t
}

func (c *trial) decode(data []byte, target reflect.Value, fromStream bool) outcome {
	data = append(slices.Clone(data), " rest"...)
	stream := bytes.NewReader(data)
	d := c.side.bytesDecoder(data, c.handle)
	if fromStream && len(data)%2 == 0 {
		d = c.side.decoder(stream, c.handle)
	} else if fromStream {
		d = c.side.decoder(struct{ io.Reader }{stream}, c.handle)
	}
	if err := d.Decode(target.Interface()); err != nil {
		return outcome{err: err}
	}
	o := outcome{result: show(target.Elem())}
	if !c.has("ReaderBufferSize") {
		o.result += fmt.Sprint(" with ", stream.Len(), " left")
	}
	return o
}

// A match is a stand-in and its original, with the tests for their known differences.
type match struct {
	ours, theirs    *side
	share           int // at most one decoding in so many may depart
	encodingDeparts func(c *trial, value string, want outcome) bool
	decodingDeparts func(c *trial, target reflect.Type, before string, got, want outcome) bool
}

func TestAgreesWithGoCodec(t *testing.T) {
	match{ours, theirs, 20, encodingDeparts, decodingDeparts}.run(t, formats)
}

func (m match) run(t *testing.T, formats []string) {
	for _, format := range formats {
		t.Run(format, func(t *testing.T) {
			var count tally
			for seed := *firstSeed; seed < *firstSeed+*seeds && count.failed < 5; seed++ {
				m.compare(t, format, seed, &count)
			}
			t.Logf("%+v", count)
			if count.encoded < int(*seeds)*3/4 || count.decoded < int(*seeds)*2 || count.departed > count.decoded/m.share {
				t.Errorf("too few cases were compared: %+v", count)
			}
		})
	}
}

// A tally counts the comparisons in which both sides succeeded, those that fell
// under a known departure, and those that failed.
type tally struct{ encoded, decoded, departed, failed int }

func (m match) compare(t *testing.T, format string, seed uint64, count *tally) {
	got, want, streams := newTrial(m.ours, format, seed), newTrial(m.theirs, format, seed), seed%2 == 0
	check := func(step string, a, b outcome, departs bool, agreed *int) bool {
		switch {
		case a.agrees(b) && a.err == nil:
			*agreed++
		case a.agrees(b):
		case departs:
			count.departed++
		default:
			count.failed++
			t.Errorf("seed %d, %v\n type %.200s\n %s\n  got %s\n want %s", seed, got.options, nameOf(got.typ), step, a.against(b), b.against(a))
		}
		return a.agrees(b) && a.err == nil
	}
	_, a := got.encode(streams)
	data, b := want.encode(streams)

	value := show(got.value.Elem())
	if !check(fmt.Sprintf("encoding %.200s", value), a, b, m.encodingDeparts(want, value, b), &count.encoded) {
		return
	}
	for _, target := range targets {
		into, intoTheirs := target.make(got), target.make(want)
		before := show(into.Elem())
		if holdsSlice.MatchString(before) {
			continue
		}
		// On a stream, go-codec's later reads overwrite a Raw.
		streams := streams && !strings.Contains(nameOf(into.Type())+before, "codec.Raw")
		step := fmt.Sprintf("decoding %.120s\n into %s: %.200s %.100s", want.spell(data), target.name, nameOf(into.Type().Elem()), before)
		a, b := got.decode(data, into, streams), want.decode(data, intoTheirs, streams)
		failed := count.failed
		check(step, a, b, m.decodingDeparts(want, into.Type(), before, a, b), &count.decoded)
		if count.failed > failed {
			return
		}
	}
}
