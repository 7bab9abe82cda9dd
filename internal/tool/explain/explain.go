// Package explain puts a type's plan and programs into words.
package explain

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Type describes how the profile p serializes t. t may hold unsupported types.
func Type(p *core.Profile, t reflect.Type) string {
	encoding, decoding := p.Encoding.Node(t), p.Decoding.Node(t)
	var s strings.Builder
	section := func(title, body string) {
		fmt.Fprintf(&s, "== %s (%s)\n\n%s\n\n", title, p.Driver.Traits.Name, strings.TrimRight(body, "\n"))
	}
	// The plans differ where a type has a hook for one direction only.
	if written, read := planOf(encoding), planOf(decoding); written == read {
		section("Plan", written)
	} else {
		section("Plan for encoding", written)
		section("Plan for decoding", read)
	}
	e, d := core.EncoderOf(encoding), core.DecoderOf(decoding)
	section("Program for encoding", program(e.Generated, e.Code))
	section("Program for decoding", program(d.Generated, d.Code))
	return strings.TrimSuffix(s.String(), "\n")
}

func program(generated bool, code core.Code) string {
	switch {
	case generated:
		return "Generated code. With godwit.NoGenerated, the engine's bytecode is listed."
	case code == nil:
		return "No bytecode: the reference back end follows the plan."
	}
	return code.Listing()
}

// A survey describes a node and, once each, the structs and unions under it.
type survey struct {
	strings.Builder
	found []*plan.Node
}

func planOf(root *plan.Node) string {
	var s survey
	form := s.form(root, nil)
	if root.Kind != plan.Struct && root.Kind != plan.Union {
		fmt.Fprintf(&s, "%v: %s\n\n", root.Type, form)
	}
	for i := 0; i < len(s.found); i++ {
		if n := s.found[i]; n.Kind == plan.Struct {
			s.fields(n)
		} else {
			s.variants(n)
		}
		s.WriteString("\n")
	}
	return s.String()
}

// form says in a few words what n is written as. outer holds the nodes that
// the words are already inside, since a slice or a map may contain itself.
func (s *survey) form(n *plan.Node, outer []*plan.Node) string {
	if slices.Contains(outer, n) {
		return n.Type.String()
	}
	inner := func(child *plan.Node) string { return s.form(child, append(outer, n)) }
	switch n.Kind {
	case plan.Unsupported:
		return "UNSUPPORTED: " + n.Why
	case plan.Struct, plan.Union:
		if !slices.Contains(s.found, n) {
			s.found = append(s.found, n)
		}
	case plan.Array, plan.Slice, plan.Seq:
		return n.Kind.String() + " of " + inner(n.Elem)
	case plan.Pointer:
		return "pointer to " + inner(n.Elem)
	case plan.Map:
		return "map from " + inner(n.Key) + " to " + inner(n.Elem)
	case plan.Binary, plan.Text:
		return "hook: " + n.Kind.String()
	case plan.Custom:
		return "hook: " + n.Hook.Name
	case plan.Convert:
		if form := n.Form(); form != "" {
			return form + " as " + inner(n.Elem)
		}
		return "extension" + mark(n) + " as " + inner(n.Elem)
	}
	return n.Kind.String()
}

func mark(n *plan.Node) string {
	switch {
	case n.Tagged():
		return fmt.Sprintf(" with tag %d", n.Extension.Tag)
	case n.Numbered():
		return fmt.Sprintf(" with number %d", n.Extension.Number)
	}
	return ""
}

func (s *survey) fields(n *plan.Node) {
	l := n.Layout
	rows, shape, fields := [][]string{{"KEY", "FIELD", "TYPE", "OPTIONS", "FORM"}}, "with keys", l.Keyed
	if l.AsArray {
		rows[0][0], shape, fields = "INDEX", "by position", l.Fields
	}
	add := func(key string, f *plan.Field) {
		rows = append(rows, []string{key, f.GoName, f.Node.Type.String(), options(f), s.form(f.Node, nil)})
	}
	for _, f := range fields {
		if l.AsArray {
			add(strconv.Itoa(f.Position), f)
		} else {
			add(label(n, f.Label), f)
		}
	}
	if l.CatchAll != nil {
		add("(unknown)", l.CatchAll)
	}
	fmt.Fprintf(s, "%v: struct %s\n", n.Type, shape)
	s.table(rows)
	for _, f := range l.LeftOut {
		fmt.Fprintf(s, "  %s is left out: %s\n", f.GoName, f.Why)
	}
}

func options(f *plan.Field) string {
	var list []string
	if f.Required {
		list = append(list, "required")
	}
	if f.OmitEmpty {
		list = append(list, "omitempty")
	}
	if f.OmitZero {
		list = append(list, "omitzero")
	}
	if list == nil {
		return "-"
	}
	return strings.Join(list, ",")
}

func label(owner *plan.Node, l plan.Label) string {
	if l.Numbered && !owner.Planner.Traits.Text {
		return l.Name
	}
	return strconv.Quote(l.Name)
}

func (s *survey) variants(n *plan.Node) {
	rows := [][]string{{"NAME", "TYPE", "FORM"}}
	for _, v := range n.Union.List {
		rows = append(rows, []string{label(n, v.Label), v.Type.String(), s.form(v.Node, nil)})
	}
	fmt.Fprintf(s, "%v: union", n.Type)
	if name := n.Union.Discriminator; name != "" && !n.Planner.Traits.Positional {
		fmt.Fprintf(s, " with the discriminator %q", name)
	}
	s.WriteString("\n")
	s.table(rows)
}

// table writes rows, the first of which is the heading, in columns.
func (s *survey) table(rows [][]string) {
	if len(rows) == 1 {
		return
	}
	w := tabwriter.NewWriter(s, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, "  "+strings.Join(row, "\t"))
	}
	_ = w.Flush() // a strings.Builder never fails
}
