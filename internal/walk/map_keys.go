package walk

import (
	"reflect"
	"strconv"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// decodeKey reads a key of the map m in a binary format, and returns where it starts.
func decodeKey(r token.Reader, m *plan.Node, key reflect.Value) (at int, err error) {
	n, kind := m.Key, token.KindInvalid
	if !n.Planner.Traits.Positional {
		kind, err = r.Peek()
		if err != nil {
			return 0, fault.For(err, n.Type)
		}
	}
	at = r.Offset()
	switch {
	case kind == token.KindNil && n.OnNil == plan.NilLeaves:
		return at, fault.For(mismatch(r, kind, "a key"), n.Type)
	case kind == token.KindInt && m.ScriptTables && (n.Kind == plan.String || n.Kind == plan.Text):
		return at, decodeDigits(r, n, key)
	}
	if err := n.Decode(r, key); err != nil {
		return at, err
	}
	if key.Kind() == reflect.Interface && key.NumMethod() == 0 && !isNil(key) {
		x, err := asKey(r.In(), key.Interface(), at, n.Planner.Rules.Accept.ByteKeys)
		if err != nil {
			return at, err
		}
		key.Set(reflect.ValueOf(x))
	}
	return at, checkHashable(key, at)
}

// decodeDigits reads an integer into a key that is text, in decimal.
func decodeDigits(r token.Reader, n *plan.Node, key reflect.Value) error {
	at := r.Offset()
	number, err := r.Int(64)
	if err != nil {
		return err
	}
	digits := strconv.FormatInt(number, 10)
	if n.Kind == plan.String {
		key.SetString(digits)
	} else if err := Unmarshal(n, key, []byte(digits), at); err != nil {
		return fault.For(err, n.Type)
	}
	return r.In().Charge(1, uintptr(len(digits))+key.Type().Size(), at)
}

// anyKey reads a key of a map in an empty interface.
func anyKey(r token.Reader, p *plan.Planner) (any, error) {
	at := r.Offset()
	if p.HasTextKeys() {
		name, err := r.Key()
		if err != nil {
			return nil, err
		}
		return ownText(r.In(), name, at)
	}
	key, err := Any(r, p)
	if err == nil {
		key, err = asKey(r.In(), key, at, p.Rules.Accept.ByteKeys)
	}
	if err != nil {
		return nil, err
	}
	return key, checkHashable(reflect.ValueOf(key), at)
}

// checkHashable refuses the key from offset at if no Go map can take it. The
// invalid Value is the nil interface, which any can.
//
//go:noinline
func checkHashable(key reflect.Value, at int) error {
	if plan.Hashable(key) {
		return nil
	}
	return fault.New(fault.ErrType, at, "the key holds an array, a map or bytes, which a Go map cannot take")
}

// asKey returns x, a value for an empty interface from offset at, with types that a
// Go map can take in place of those that hold bytes. Unless keepsBytes is set, a
// []byte becomes a plain string.
func asKey(in *token.Input, x any, at int, keepsBytes bool) (key any, err error) {
	switch held := x.(type) {
	case []byte:
		text, err := ownText(in, held, at)
		if keepsBytes {
			return token.ByteString(text), err
		}
		return text, err
	case token.Ext:
		data, err := ownText(in, held.Data, at)
		return token.ExtKey{Number: held.Number, Data: token.ByteString(data)}, err
	case token.Tag:
		held.Content, err = asKey(in, held.Content, at, keepsBytes)
		return held, err
	}
	return x, nil
}

// ownText pays for a copy of the key at offset at, and returns it.
//
//go:noinline
func ownText(in *token.Input, view []byte, at int) (string, error) {
	if err := in.Charge(len(view), 1, at); err != nil {
		return "", err
	}
	return string(view), nil
}
