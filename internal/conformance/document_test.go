package conformance_test

import (
	stdjson "encoding/json"
	"math/big"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/godwit-codec/godwit"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/testkit"
)

// document returns the encoding of a value that is given as JSON, so that one
// table serves every format. Keys keep their order and may repeat. A number with
// a point or an exponent is a float64. Some strings stand for other values:
//
//	"#7"       the integer 7, which as a key JSON cannot spell
//	"x:00ff"   bytes
//	"s:ff"     a string of those bytes
//	"t:1.5"    a time in UTC, in seconds and nanoseconds from 1970
func (s subject) document(t *testing.T, doc string) []byte {
	t.Helper()
	d := stdjson.NewDecoder(strings.NewReader(doc))
	d.UseNumber()
	data, err := godwit.Marshal(s.format, tt.Script{Write: parse(t, d)}, testkit.Reference())
	must(t, err)
	return testkit.Exact(data)
}

// parse reads a value, and returns the function that writes it.
func parse(t *testing.T, d *stdjson.Decoder) func(*godwit.Encoder) error {
	token, err := d.Token()
	must(t, err)
	if _, isContainer := token.(stdjson.Delim); !isContainer {
		return func(e *godwit.Encoder) error { return e.Encode(scalar(token)) }
	}
	var items []func(*godwit.Encoder) error
	for d.More() {
		items = append(items, parse(t, d))
	}
	_, err = d.Token()
	must(t, err)
	begin, end, n := (*godwit.Encoder).BeginArray, (*godwit.Encoder).EndArray, len(items)
	if token == stdjson.Delim('{') {
		begin, end, n = (*godwit.Encoder).BeginMap, (*godwit.Encoder).EndMap, n/2
	}
	return func(e *godwit.Encoder) error {
		_ = begin(e, n) // an error stays, so end returns it
		for _, write := range items {
			_ = write(e)
		}
		return end(e)
	}
}

func scalar(token stdjson.Token) any {
	switch token := token.(type) {
	case stdjson.Number:
		if z, ok := new(big.Int).SetString(string(token), 10); ok {
			return z
		}
		f, _ := token.Float64()
		return f
	case string:
		if n, err := strconv.Atoi(strings.TrimPrefix(token, "#")); err == nil && token[0] == '#' {
			return n
		}
		switch kind, rest, _ := strings.Cut(token, ":"); {
		case rest == "":
		case kind == "x":
			return testkit.Hex(rest)
		case kind == "s":
			return string(testkit.Hex(rest))
		case kind == "t":
			whole, fraction, _ := strings.Cut(rest, ".")
			seconds, _ := strconv.ParseInt(whole, 10, 64)
			nanoseconds, _ := strconv.ParseInt(fraction, 10, 64)
			return time.Unix(seconds, nanoseconds).UTC()
		}
	}
	return token
}
