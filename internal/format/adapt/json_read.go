package adapt

import (
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/walk"
)

// readJSON reads a value, and returns it as JSON.
func readJSON(r token.Reader, p *plan.Planner) ([]byte, error) {
	if err := walk.CheckKeys(r, p); err != nil {
		return nil, err
	}
	t := translator{r: r}
	err := t.value()
	return t.json, err
}

// A translator appends the values of a Reader as JSON.
type translator struct {
	r    token.Reader
	json []byte
}

// reserve makes room for n bytes and a scalar more, and charges for it.
func (t *translator) reserve(n int) error {
	const longestScalar = 48
	if cap(t.json)-len(t.json) >= n+longestScalar {
		return nil
	}
	room := 2*len(t.json) + n + longestScalar
	if err := t.r.In().Charge(room, 1, t.r.Offset()); err != nil {
		return err
	}
	t.json = append(make([]byte, 0, room), t.json...)
	return nil
}

//go:noinline
func (t *translator) put(text string) { t.json = append(t.json, text...) }

func (t *translator) value() error {
	r := t.r
	kind, err := r.Peek()
	if err == nil {
		err = t.reserve(0)
	}
	if err != nil {
		return err
	}
	switch {
	case isNumber(kind):
		t.json, err = appendNumber(t.json, r)
	case kind == token.KindNil:
		t.put("null")
		err = r.Nil()
	case kind == token.KindBool:
		var x bool
		x, err = r.Bool()
		t.put(strconv.FormatBool(x))
	case kind == token.KindTime:
		var x time.Time
		x, err = r.Time()
		t.put(`"` + x.Format(time.RFC3339Nano) + `"`)
	case kind == token.KindString:
		err = t.text(r.Text())
	case kind == token.KindArray:
		t.put("[")
		_, err = walk.ReadArray(r, nil, func(i int) error { return walk.AtIndex(t.after(i).value(), i) })
		t.put("]")
	case kind == token.KindMap:
		t.put("{")
		_, err = walk.ReadMap(r, nil, func(i int) error { return t.after(i).member() })
		t.put("}")
	default:
		err = fault.Mismatch(r.Offset(), kind.String(), "a kind that JSON has")
	}
	return err
}

// after appends what follows count items of a container.
func (t *translator) after(count int) *translator {
	if count > 0 {
		t.put(",")
	}
	return t
}

func (t *translator) member() error {
	start := len(t.json)
	if err := t.text(t.r.Key()); err != nil {
		return err
	}
	end := len(t.json)
	t.put(":")
	if err := t.value(); err != nil {
		return fault.At(err, fault.Name(fault.Clip(t.json[start+1:end-1])))
	}
	return nil
}

// text appends the result of a read as a string.
func (t *translator) text(view []byte, err error) error {

	if err == nil {
		err = t.reserve(len(view))
	}
	t.put(`"`)
	for i := 0; err == nil && i < len(view); i++ {
		switch c := view[i]; {
		case c < ' ':
			t.put(string([]byte{'\\', 'u', '0', '0', hex[c>>4], hex[c&15]}))
		case c == '"' || c == '\\':
			t.put(string([]byte{'\\', c}))
		default:
			t.json = append(t.json, c)
			continue
		}
		err = t.reserve(len(view) - i)
	}
	t.put(`"`)
	return err
}
