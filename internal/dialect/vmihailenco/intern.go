package vmihailenco

import (
	"fmt"
	"math"
	"reflect"

	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Both sides number the strings that they intern in order of appearance. A later
// appearance is that number, as the payload of the extension internedExt.
const (
	internedExt = math.MinInt8
	minInterned = 3 // bytes; a shorter string takes no more than its number would
	maxInterned = math.MaxUint16
)

// internName is that of the hook of a field with the option intern.
const internName = "intern"

// internHook serves a string or an interface that has the option intern.
func internHook() *hook {
	return &hook{name: internName, encode: encodeInterned, decode: decodeInterned, takesNil: true, hidesAddress: true}
}

func encodeInterned(e *Encoder, v reflect.Value) error {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch v.Kind() {
	case reflect.Invalid:
		return e.Nil()
	case reflect.String:
		return e.interned(v.String(), true)
	}
	return e.EncodeValue(v)
}

func decodeInterned(d *Decoder, v reflect.Value) error {
	if c, err := d.PeekCode(); err == nil && v.Kind() == reflect.Interface && !mayBeInterned(c) {
		return d.fillInterface(v)
	}
	s, err := d.interned(true)
	switch {
	case err != nil:
		return err
	case v.Kind() == reflect.Interface:
		return assign(v, s)
	}
	v.SetString(s)
	return nil
}

// leadsToInterned reports whether the types under n have a field with the option intern.
func (p *profile) leadsToInterned(n *plan.Node) bool {
	found, ok := p.interns.Load(n)
	if !ok {
		found, _ = p.interns.LoadOrStore(n, n.LeadsTo(isInterned))
	}
	return found.(bool)
}

func isInterned(n *plan.Node) bool { return n.Hook != nil && n.Hook.Name == internName }

// interned writes the index of s if it has one. Otherwise it writes s, and gives it one if it adds.
func (e *Encoder) interned(s string, adds bool) error {
	index, ok := e.dict[s]
	if !ok {
		if adds && len(s) >= minInterned && len(e.dict) < maxInterned {
			if e.dict == nil {
				e.dict = map[string]int{}
			}
			e.dict[s] = len(e.dict)
		}
		return e.content(taggedtoken.String, mem.AsBytes(s))
	}
	k, id := taggedtoken.Log2Width(uint64(index)), int8(internedExt)
	if k > 2 {
		return fmt.Errorf("msgpack: interned string index=%d is too large", index)
	}
	return e.put(taggedtoken.AppendArg(append(e.room(), leadFixExt1+byte(k)), byte(id), uint64(index), 1<<k))
}

func isIndex(c byte) bool { return c >= leadFixExt1 && c <= leadFixExt1+2 }

func mayBeInterned(c byte) bool { return isIndex(c) || isText(c) || c == wire.Nil }

// interned reads a string or its index, and gives a string an index if it adds.
func (d *Decoder) interned(adds bool) (string, error) {
	c, err := d.PeekCode()
	switch {
	case err != nil:
		return "", err
	case isIndex(c):
		size, err := d.expectExt(internedExt)
		if err != nil {
			return "", err
		}
		return d.lookUp(size)
	case !mayBeInterned(c):
		_, _ = d.code() // it has been seen
		return "", unexpectedCode(c, "interned string")
	}
	s, err := d.plainString()
	if adds && len(s) >= minInterned && len(d.dict) < maxInterned {
		d.dict = append(d.dict, s)
	}
	return s, err
}

// lookUp reads an index of the given size, and returns the string that has it.
func (d *Decoder) lookUp(size int) (string, error) {
	if size != 1 && size != 2 && size != 4 {
		return "", fmt.Errorf("msgpack: unsupported ext len=%d decoding interned string", size)
	}
	index, err := d.number(size)
	switch {
	case err != nil:
		return "", err
	case index >= uint64(len(d.dict)):
		return "", fmt.Errorf("msgpack: interned string at index=%d does not exist", index)
	}
	return d.dict[index], nil
}

func readInterned(d *Decoder, v reflect.Value, size int) error {
	s, err := d.lookUp(size)
	v.SetString(s)
	return err
}
