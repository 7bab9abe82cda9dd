package gocodec

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// This file reads strings, and the keys of structs, in every format.

// peekPastTags returns the kind of the next value after any CBOR tags, if the options
// say to skip those. For a number it stops at the tag of a big one.
func (d *Decoder) peekPastTags(isNumber bool) (token.Kind, error) {
	for {
		kind, err := d.r.Peek()
		if kind != token.KindTag || !d.Flags.has(SkipUnexpectedTags) || isNumber && d.tagged.atBigNumber() {
			return kind, err
		}
		if _, err := d.tagged.Tag(); err != nil {
			return token.KindInvalid, err
		}
	}
}

// Keys of at most maxInternedLength bytes are interned, up to maxInterned of them. A table
// of at most keptInterned serves the next input too.
const (
	maxInternedLength = 16
	maxInterned       = 1 << 16
	keptInterned      = 1 << 10
)

// string consumes a string under the options. plain does so if none applies.
func (d *Decoder) string(plain func() (string, error)) (string, error) {
	intern := d.inKey && d.Options.Decode.InternString
	if !intern && !d.Options.Decode.ValidateUnicode {
		if kind, _ := d.r.Peek(); kind != token.KindArray {
			return plain()
		}
	}
	at := d.in.Pos
	view, err := d.Text()
	if err != nil {
		return "", err
	}
	s, ok := d.in.CopyString(view, at)
	if !ok {
		return "", d.in.OverBudget(at)
	}
	if intern {
		s = d.intern(s)
	}
	return s, nil
}

// intern returns the shared copy of key, which has just been kept and is then given up.
// A copy has memory of its own, so the table holds nothing else of an input.
func (d *Decoder) intern(key string) string {
	if len(key) > maxInternedLength {
		return key
	}
	shared, known := d.interned[key]
	if !known {
		if len(d.interned) == maxInterned {
			return key
		}
		if d.interned == nil {
			d.interned = map[string]string{}
		}
		shared = strings.Clone(key)
		d.interned[shared] = shared
	}
	d.in.Slab.Forget(key)
	return shared
}

// Text returns a view of a string. Bytes are one too, and except in JSON and Binc so
// is an array of small numbers.
func (d *Decoder) Text() (view []byte, err error) {
	at := d.in.Pos
	if d.Format == JSON {
		if view, ok := d.json.plainText(); ok { // which is valid UTF-8
			return view, nil
		}
	} else if view, size := d.tagged.usualContent(); size > 0 && !d.Options.Decode.ValidateUnicode {
		d.in.Pos += size
		return view, nil
	}
	if kind, _ := d.r.Peek(); kind == token.KindArray && d.Format != JSON && d.Format != Binc {
		view, err = d.byteView()
	} else {
		view, err = d.r.Text()
	}
	if err == nil && d.Options.Decode.ValidateUnicode && !fast.ValidUTF8(view) {
		return nil, fault.New(fault.ErrSyntax, at, "the string is not valid UTF-8")
	}
	return view, err
}

// byteView returns bytes that may be a view, or may be spelled as an array.
func (d *Decoder) byteView() (data []byte, err error) {
	if kind, _ := d.r.Peek(); kind != token.KindArray {
		it, err := d.tagged.content()
		return it.Data, err
	}
	data = []byte{}
	_, err = walk.ReadArray(d.r, nil, func(i int) error {
		var x uint64
		kind, err := d.peekPastTags(true)
		if kind == token.KindNil {
			err = d.r.Nil()
		} else if err == nil {
			x, err = d.r.Uint(8)
		}
		data = append(data, byte(x))
		return walk.AtIndex(err, i)
	})
	return data, err
}

// fieldName consumes the key of a struct whose keys are of the given kind, and returns
// the name that its field would have.
func (d *Decoder) fieldName(keys reflect.Kind) ([]byte, error) {
	d.r.BeginKey()
	name, err := d.keyText(keys)
	return name, d.r.EndKey(err)
}

func (d *Decoder) keyText(keys reflect.Kind) ([]byte, error) {
	kind, err := d.peekPastTags(false)
	switch {
	case err != nil:
		return nil, err
	case kind == token.KindNil:
		return nil, d.r.Nil()
	case keys == reflect.Int:
		x, err := d.r.Int(64)
		return strconv.AppendInt(nil, x, 10), err
	case keys == reflect.Uint:
		x, err := d.r.Uint(64)
		return strconv.AppendUint(nil, x, 10), err
	case keys == reflect.Float64:
		x, err := d.r.Float(64)
		return strconv.AppendFloat(nil, x, 'f', -1, 64), err
	}
	return d.Text()
}
