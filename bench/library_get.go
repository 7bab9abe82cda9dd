package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/ast"
	"github.com/tidwall/gjson"
	"github.com/tinylib/msgp/msgp"

	"github.com/godwit-codec/godwit"
)

// A getter is one way to find a value by its path. prepare does all that can be done before
// the input is known, and returns the function that stores the value in its argument.
// Unless it says otherwise, a getter copies no string.
type getter struct {
	name    string
	prepare func(target) lookup
}

type lookup func(*scalar) error

func codecGetter(f godwit.Format) getter {
	return getter{"Godwit", func(t target) lookup {
		path := godwit.MustParsePath(t.path())
		switch t.want.kind {
		case godwit.KindString:
			c := godwit.MustFor[string](f, godwit.ZeroCopy())
			return func(s *scalar) (err error) { s.text, err = c.Get(t.data, path); return err }
		case godwit.KindInt:
			c := godwit.MustFor[int64](f)
			return func(s *scalar) (err error) { s.integer, err = c.Get(t.data, path); return err }
		case godwit.KindFloat:
			c := godwit.MustFor[float64](f)
			return func(s *scalar) (err error) { s.float, err = c.Get(t.data, path); return err }
		}
		c := godwit.MustFor[bool](f)
		return func(s *scalar) (err error) { s.truth, err = c.Get(t.data, path); return err }
	}}
}

// functionGetter parses its path on each call, and copies a string.
func functionGetter(f godwit.Format) getter {
	return getter{"godwit.Get", func(t target) lookup {
		path := t.path()
		switch t.want.kind {
		case godwit.KindString:
			return func(s *scalar) (err error) { s.text, err = godwit.Get[string](f, t.data, path); return err }
		case godwit.KindInt:
			return func(s *scalar) (err error) { s.integer, err = godwit.Get[int64](f, t.data, path); return err }
		case godwit.KindFloat:
			return func(s *scalar) (err error) { s.float, err = godwit.Get[float64](f, t.data, path); return err }
		}
		return func(s *scalar) (err error) { s.truth, err = godwit.Get[bool](f, t.data, path); return err }
	}}
}

// gjsonGetter is given a string, since gjson copies its results out of bytes.
var gjsonGetter = getter{"gjson", func(t target) lookup {
	text, path := string(t.data), strings.Join(collect(t.steps, func(step any) string { return gjson.Escape(fmt.Sprint(step)) }), ".")
	switch t.want.kind {
	case godwit.KindString:
		return func(s *scalar) error { s.text = gjson.Get(text, path).Str; return nil }
	case godwit.KindInt:
		return func(s *scalar) error { s.integer = gjson.Get(text, path).Int(); return nil }
	case godwit.KindFloat:
		return func(s *scalar) error { s.float = gjson.Get(text, path).Num; return nil }
	}
	return func(s *scalar) error { s.truth = gjson.Get(text, path).Type == gjson.True; return nil }
}}

// sonicGetter is sonic.Get without the validation and the copy that it does by default.
var sonicGetter = getter{"sonic", func(t target) lookup {
	return func(s *scalar) error {
		node, err := sonic.GetWithOptions(t.data, ast.SearchOptions{}, t.steps...)
		if err != nil {
			return err
		}
		// A Node parses its text into itself before it converts that, which takes longer than this.
		raw, err := node.Raw()
		switch {
		case err != nil:
		case t.want.kind == godwit.KindInt:
			s.integer, err = strconv.ParseInt(strings.TrimSpace(raw), 10, 64)
		case t.want.kind == godwit.KindFloat:
			s.float, err = strconv.ParseFloat(strings.TrimSpace(raw), 64)
		case t.want.kind == godwit.KindBool:
			s.truth = raw[0] == 't'
		case strings.IndexByte(raw, '\\') < 0:
			s.text = raw[1 : len(raw)-1]
		default:
			s.text, err = node.String()
		}
		return err
	}
}}

// msgp.Locate takes one key, and passes over the value that it finds to learn its end.
// A loop that is written by hand with msgp's functions need not.
var (
	locateGetter = getter{"msgp.Locate", func(t target) lookup { return msgpLookup(t, false) }}
	byHandGetter = getter{"msgp by hand", func(t target) lookup { return msgpLookup(t, true) }}
)

func msgpLookup(t target, byHand bool) lookup {
	return func(s *scalar) (err error) {
		b := t.data
		for _, step := range t.steps {
			switch key, isKey := step.(string); {
			case !isKey:
				_, b, err = msgp.ReadArrayHeaderBytes(b)
				for left := step.(int); left > 0 && err == nil; left-- {
					b, err = msgp.Skip(b)
				}
			case byHand:
				b, err = msgpValueOf(key, b)
			default:
				b = msgp.Locate(key, b)
			}
			if err != nil {
				return err
			}
		}
		switch t.want.kind {
		case godwit.KindString:
			b, _, err = msgp.ReadStringZC(b)
			s.text = msgp.UnsafeString(b)
		case godwit.KindInt:
			s.integer, _, err = msgp.ReadInt64Bytes(b)
		case godwit.KindFloat:
			s.float, _, err = msgp.ReadFloat64Bytes(b)
		default:
			s.truth, _, err = msgp.ReadBoolBytes(b)
		}
		return err
	}
}

var errNoKey = errors.New("the map has no such key")

// msgpValueOf returns the map b from the value of key on.
func msgpValueOf(key string, b []byte) ([]byte, error) {
	left, b, err := msgp.ReadMapHeaderBytes(b)
	for ; left > 0 && err == nil; left-- {
		var name []byte
		name, b, err = msgp.ReadStringZC(b)
		if err != nil || string(name) == key {
			return b, err
		}
		b, err = msgp.Skip(b)
	}
	return nil, cmp.Or(err, errNoKey)
}
