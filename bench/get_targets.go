package main

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/godwit-codec/godwit"
)

// A target is one scalar of an encoded value.
type target struct {
	data  []byte
	steps []any // each a string or an int
	want  scalar
}

// A scalar is a string, an integer, a float or a bool, in a form that needs no allocation.
type scalar struct {
	kind    godwit.Kind
	text    string
	integer int64
	float   float64
	truth   bool
}

// path spells the steps of t for Godwit.
func (t target) path() (path string) {
	for _, step := range t.steps {
		switch key, isKey := step.(string); {
		case !isKey:
			path += fmt.Sprintf("[%d]", step)
		case !plainKey.MatchString(key):
			path += "[" + strconv.Quote(key) + "]"
		case path == "":
			path = key
		default:
			path += "." + key
		}
	}
	return path
}

// A position says how far through the scalars of a value one lies.
type position struct {
	name    string
	percent int
}

var positions = []position{{"early", 10}, {"middle", 50}, {"late", 90}}

// targetsIn returns the scalar of data at each of the positions.
func targetsIn(f godwit.Format, data []byte) ([]target, error) {
	var all []target
	err := eachScalar(godwit.NewDecoder(f, bytes.NewReader(data)), nil, func(steps []any, s scalar) {
		all = append(all, target{data, slices.Clone(steps), s})
	})
	if err != nil {
		return nil, err
	}
	return collect(positions, func(p position) target { return all[len(all)*p.percent/100] }), nil
}

// eachScalar visits the scalars of the next value, which steps lead to.
func eachScalar(d *godwit.Decoder, steps []any, visit func([]any, scalar)) error {
	kind, err := d.Peek()
	if err != nil {
		return err
	}
	s := scalar{kind: kind}
	switch kind {
	case godwit.KindString:
		err = d.Decode(&s.text)
	case godwit.KindInt:
		err = d.Decode(&s.integer)
	case godwit.KindFloat:
		err = d.Decode(&s.float)
	case godwit.KindBool:
		err = d.Decode(&s.truth)
	case godwit.KindArray:
		_, err = d.BeginArray()
		for i := 0; err == nil && d.More(); i++ {
			err = eachScalar(d, append(steps, i), visit)
		}
		return cmp.Or(err, d.EndArray())
	case godwit.KindMap:
		_, err = d.BeginMap()
		for err == nil && d.More() {
			var key string
			err = d.Decode(&key)
			if err == nil {
				err = eachScalar(d, append(steps, key), visit)
			}
		}
		return cmp.Or(err, d.EndMap())
	default:
		return d.Skip()
	}
	visit(steps, s)
	return err
}

var plainKey = regexp.MustCompile(`^\w+$`)
