package stdjson

import (
	"encoding"
	std "encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"net"
	"reflect"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/testkit/jsondice"
)

// calls counts the calls of the methods here, which both sides must make equally often.
var calls int

var errOdd = errors.New("odd")

// Tally has JSON methods on its pointer. They fail now and then, and decoding adds to it.
type Tally int8

func (t *Tally) MarshalJSON() ([]byte, error) {
	calls++
	switch *t {
	case 1:
		return nil, errOdd
	case 2:
		return []byte(`{"a":]`), nil
	}
	return fmt.Appendf(nil, "[%d, \"\u2028<\xff\"]", *t), nil
}

func (t *Tally) UnmarshalJSON(data []byte) error {
	calls++
	*t += Tally(len(data))
	if len(data) == 3 {
		return errOdd
	}
	return nil
}

// Word has text methods on its pointer.
type Word struct{ N uint8 }

func (w *Word) MarshalText() ([]byte, error) { return Code(w.N).MarshalText() }

func (w *Word) UnmarshalText(text []byte) error { return (*Code)(&w.N).UnmarshalText(text) }

// Code has text methods that fail now and then.
type Code uint8

func (c Code) MarshalText() ([]byte, error) {
	if c == 3 {
		return nil, errOdd
	}
	return fmt.Appendf(nil, "c%d", c), nil
}

func (c *Code) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text[min(1, len(text)):]))
	*c = Code(n)
	return err
}

// Nested calls Unmarshal, and so returns type errors.
type Nested struct{ A, B int }

func (n *Nested) UnmarshalJSON(data []byte) error {
	type plain Nested
	return std.Unmarshal(data, (*plain)(n))
}

// Wild is not always finite.
type Wild struct{ F float32 }

func (w Wild) MarshalJSON() ([]byte, error) {
	if w.F > 1e15 {
		return std.Marshal(math.Inf(1))
	}
	return std.Marshal(w.F)
}

type (
	hidden struct{ H int }
	Locked struct {
		*hidden
		A int
	}
	Marked struct {
		_ struct{} `godwit:",omitempty,toarray"`
		A int      `godwit:"x"`
		B Word     `json:",inline"`
		C int      `json:"c,required"` //nolint:staticcheck // the option is one that only Godwit has
	}
	Ref *Tally
)

func newDice(seed uint64) jsondice.Dice {
	d := jsondice.New(seed)
	d.Keys = append(d.Keys, jsondice.TypesOf(Code(0), "")...)
	d.Leaves = append(d.Leaves, jsondice.TypesOf(Tally(0), Tally(0), Word{}, Code(0), Nested{}, Wild{}, Marked{}, big.Int{}, net.IP{}, time.Second)...)
	d.Texts = append(d.Texts, "\xff", "a/b~")
	if d.OneIn(4) {
		d.Keys = append(d.Keys, jsondice.TypesOf(Word{}, false, Tally(0), std.Number(""))...)
		d.Leaves = append(d.Leaves, jsondice.TypesOf(Locked{hidden: nil}, Ref(nil), struct{ time.Time }{}, struct{ *Tally }{}, make(chan int), 1i, iter.Seq[int](nil))...)
		d.Leaves = append(d.Leaves, reflect.TypeFor[std.Marshaler](), reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[fmt.Stringer]())
		d.Names = append(d.Names, "€", "a'b", "a/b")
		d.Options = append(d.Options, ",embed", ",case:strict", ",inline", ",unknown", ",keyasint")
	}
	return d
}
