package jsontoken

import (
	"math"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/token/route"
)

// A seeker is the route.Seeker of JSON without comments.
type seeker struct{}

// NewSeeker returns the shortcut along paths.
func (*Spec) NewSeeker() route.Seeker { return new(seeker) }

// Follow implements route.Seeker.
func (*seeker) Follow(data []byte, i int, steps []route.Step, kind token.Kind) (route.Progress, route.Leaf) {
	i = jsonwire.SkipSpace(data, i)
	for k := range steps {
		next, outcome := 0, route.Unsure
		switch step := &steps[k]; {
		case uint(i) >= uint(len(data)):
		case data[i] == '{' && step.IsPlain():
			next, outcome = member(data, i+1, step.Name)
		case data[i] == '[' && step.IsIndex() && step.Integer < math.MaxInt:
			next, outcome = element(data, i+1, int(step.Integer))
		}
		if outcome != route.Found {
			return route.Progress{Taken: k, At: i, Outcome: outcome}, route.Leaf{}
		}
		i = next
	}
	word, end := leaf(data, i, kind)
	return route.Progress{Taken: len(steps), At: i, Outcome: route.Found}, route.Leaf{Word: word, End: end}
}

// element finds element n of the array whose content starts at data[i:].
func element(data []byte, i, n int) (int, route.Outcome) {
	if n > 0 {
		i = jsonwire.SeekComma(data, i, n)
		if i == len(data) || data[i] != ',' {
			return 0, endsWith(data, i, ']')
		}
		i++
	}
	i = jsonwire.SkipSpace(data, i)
	switch {
	case i < len(data) && data[i] != ']':
		return i, route.Found
	case n == 0:
		return 0, endsWith(data, i, ']')
	}
	return 0, route.Unsure
}

// endsWith returns the outcome of a search that has stopped at data[i:] without a result.
func endsWith(data []byte, i int, closer byte) route.Outcome {
	if i < len(data) && data[i] == closer {
		return route.Absent
	}
	return route.Unsure
}

// member finds the value of name in the object whose content starts at data[i:].
func member(data []byte, i int, name string) (int, route.Outcome) {
	// The first key is worth a look, which takes less than the kernel does to start.
	if end := i + 1 + len(name); end+1 < len(data) && data[end] == '"' && data[end+1] == ':' && data[i] == '"' && string(data[i+1:end]) == name {
		return jsonwire.SkipSpace(data, end+len(`":`)), route.Found
	}
	for {
		i = jsonwire.SeekString(data, i, name)
		if i == len(data) || data[i] != '"' {
			return 0, endsWith(data, i, '}')
		}
		start, end := i+1, i+1+len(name)+1
		isName := end <= len(data) && data[end-1] == '"' && string(data[start:end-1]) == name
		if !isName {
			end = jsonwire.StringEnd(data, start)
		}
		i = jsonwire.SkipSpace(data, end)
		switch {
		case i >= len(data):
			return 0, route.Unsure
		case data[i] != ':': // the string was a value
		case isName:
			return jsonwire.SkipSpace(data, i+1), route.Found
		default:
			if outcome := compareEscaped(data[start:end], name); outcome != route.Absent {
				return jsonwire.SkipSpace(data, i+1), outcome
			}
		}
	}
}

// compareEscaped says whether a key, which is given from its first byte to its closing
// quote, stands for name.
func compareEscaped(key []byte, name string) route.Outcome {
	var space [256]byte
	if len(key) > len(space) {
		return route.Unsure
	}
	switch text, _, _, ok := jsonwire.AppendUnquoted(space[:0], key, 0); {
	case !ok:
		return route.Unsure
	case string(text) == name:
		return route.Found
	}
	return route.Absent
}

// leaf returns the fields of the route.Leaf for the item of a container at data[i:].
func leaf(data []byte, i int, kind token.Kind) (word uint64, end int) {
	if uint(i) >= uint(len(data)) {
		return 0, 0
	}
	ok := false
	switch kind {
	case token.KindString:
		if data[i] == '"' {
			end = jsonwire.ScanString(data, i+1)
			if end < len(data) && data[end] == '"' {
				return uint64(i + 1), end
			}
		}
	case token.KindInt:
		var x int64
		x, end, ok = jsonwire.ParseInt(data, i)
		word, ok = uint64(x), ok && (x != 0 || data[i] != '-') // no unsigned type takes -0
	case token.KindFloat:
		var f float64
		f, end, ok = jsonwire.ParseFloat64(data, i)
		word = math.Float64bits(f)
	case token.KindBool:
		if jsonwire.IsTrue(data, i) {
			word, end, ok = 1, i+len("true"), true
		} else {
			end, ok = i+len("false"), jsonwire.IsFalse(data, i)
		}
	}
	if !ok || !jsonwire.EndsItem(data, end) {
		return 0, 0
	}
	return word, end
}

// SeemsCut reports whether the item of a container that has just been read may be a number
// or a literal that nothing ends, and so the start of something else.
func (r *Reader) SeemsCut() bool {
	isClosed := r.Pos > 0 && (r.Buf[r.Pos-1] == '"' || r.Buf[r.Pos-1]|0x20 == '}')
	return !isClosed && !jsonwire.EndsItem(r.Buf, r.Pos)
}
