package gen

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/internal/plan"
)

// code is Go source, whose layout is left to gofmt.
type code struct{ lines []string }

func (c *code) line(format string, args ...any) {
	c.lines = append(c.lines, fmt.Sprintf(format, args...))
}

func (c *code) open(format string, args ...any) { c.line(format+" {", args...) }

func (c *code) close() { c.line("}") }

// when prints an if statement with one statement in it.
func (c *code) when(condition, format string, args ...any) {
	c.open("if %s", condition)
	c.line(format, args...)
	c.close()
}

// otherwise adds a case with one statement in it to the if statement just printed.
func (c *code) otherwise(condition, statement string) {
	c.lines[len(c.lines)-1] = "} else if " + condition + " {"
	c.line("%s", statement)
	c.close()
}

// joinElse turns the "else" at the given line into "else if", if all that
// follows it is one if statement, and reports whether it has.
func (c *code) joinElse(at int) bool {
	rest := c.lines[at+1:]
	if len(rest) == 0 || !strings.HasPrefix(rest[0], "if ") {
		return false
	}
	depth := 0
	for i, line := range rest {
		if strings.HasPrefix(line, "}") {
			depth--
		}
		if strings.HasSuffix(line, "{") {
			depth++
		}
		if depth == 0 && i < len(rest)-1 {
			return false
		}
	}
	c.lines[at], rest[0] = "} else "+rest[0], "" // other lines keep their numbers
	return true
}

func (c *code) String() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(c.lines), func(line string) bool { return line == "" }), "\n")
}

// A place is a value as generated code refers to it.
type place struct {
	*plan.Node
	expr string // addressable
	node string // its *genrt.Node
	// blame returns the expression that adds the way to here to an error.
	blame func(err string) string
}

// root is the place of a function's own value.
func root(n *plan.Node) place {
	return place{n, "*v", "n", func(err string) string { return err }}
}

// addr returns the expression of p's address.
func (p place) addr() string {
	if pointer, ok := strings.CutPrefix(p.expr, "*"); ok {
		return pointer
	}
	return "&" + p.expr
}

// operand returns p's expression in a form that can be indexed.
func (p place) operand() string {
	if strings.HasPrefix(p.expr, "*") {
		return "(" + p.expr + ")"
	}
	return p.expr
}

// as returns p's value as a predeclared type.
func (p place) as(name string) string {
	if p.Type.Name() == name && p.Type.PkgPath() == "" {
		return p.expr
	}
	return name + "(" + p.expr + ")"
}

// target returns the place that the pointer p points to.
func (p place) target() place { return place{p.Elem, "*" + p.expr, p.node + ".Elem", p.blame} }

// element returns the place of an element of p.
func (p place) element(index string) place {
	return place{p.Elem, p.operand() + "[" + index + "]", p.node + ".Elem", func(err string) string {
		return p.blame(fmt.Sprintf("%s.AtIndex(%s, %s)", p.node, index, err))
	}}
}

// member returns the place of a field of p that is not promoted.
func (s *scope) member(p place, f *plan.Field) place {
	owner := p.operand()
	if p.expr == "*v" {
		owner = "v"
	}
	return place{s.nodeOf(f), owner + "." + f.GoName, fmt.Sprintf("%s.Fields[%d]", p.node, f.Position), func(err string) string {
		return p.blame(fmt.Sprintf("%s.AtField(%d, %s)", p.node, f.Position, err))
	}}
}

// entry returns the place of a value of the function's own map.
func (u *unit) entry(n *plan.Node, key, value string) place {
	return place{n.Elem, value, "n.Elem", func(err string) string {
		return fmt.Sprintf("%s.AtKey(n, %s, %s)", u.genrt(), key, err)
	}}
}

// entryKey returns the place of a key of the function's own map.
func (u *unit) entryKey(n *plan.Node, key string) place {
	return place{n.Key, key, "", func(err string) string {
		return fmt.Sprintf("%s.InKey(n, %s, %s)", u.genrt(), key, err)
	}}
}

// bytes returns the expression of p, a slice or an array of bytes, as a []byte.
func (u *unit) bytes(p place) string {
	expr := p.expr
	if p.Kind == plan.ByteArray {
		expr = p.operand() + "[:]"
	}
	if p.Type.Elem() != reflect.TypeFor[byte]() {
		return u.genrt() + ".Bytes(" + expr + ")"
	}
	return expr
}

// quote returns a string literal that shows the bytes of a binary format one by one.
func quote(text string) string {
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	var s strings.Builder
	for _, c := range []byte(text) {
		if c == '\n' && strings.HasSuffix(text, "\n") {
			s.WriteString(`\n`)
		} else if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&s, `\x%02x`, c)
		} else {
			s.WriteByte(c)
		}
	}
	return `"` + s.String() + `"`
}

// widest is the longest constant that the compiler copies without a call.
const widest = 16

// pieces cuts text into constants of that size.
func pieces(text string) (list []string) {
	for ; len(text) > widest; text = text[widest:] {
		list = append(list, text[:widest])
	}
	if text != "" {
		list = append(list, text)
	}
	return list
}

// matches returns the condition that text is in the input at a cursor.
func matches(cursor, text string) string {
	return fmt.Sprintf("d.Has(%s, %d) && %s", cursor, len(text), equals(cursor, text))
}

// equals is [matches] for input that is known to be at hand. It compares whole words or
// halves, the last of which may overlap, since the compiler makes one branch of each.
func equals(cursor, text string) string {
	size := min(1<<(bits.Len(uint(len(text)))-1), 8)
	var tests []string
	for start := 0; start < len(text); start += size {
		at, offset := cursor, min(start, len(text)-size)
		if offset > 0 {
			at += "+" + strconv.Itoa(offset)
		}
		tests = append(tests, fmt.Sprintf("d.Text(%s, %d) == %s", at, size, quote(text[offset:offset+size])))
	}
	return strings.Join(tests, " && ")
}
