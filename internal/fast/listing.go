package fast

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// A Listing prints an engine's programs in columns, and numbers them as they are mentioned.
type Listing[Program comparable] struct {
	programs []Program
	out      *tabwriter.Writer
}

// ListPrograms returns what show prints for first, and once for each program that it mentions.
func ListPrograms[Program comparable](first Program, show func(*Listing[Program], Program)) string {
	var text strings.Builder
	l := Listing[Program]{[]Program{first}, tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)}
	for i := 0; i < len(l.programs); i++ {
		l.Printf("program %d: ", i)
		show(&l, l.programs[i])
	}
	_ = l.out.Flush() // a Builder does not fail
	return text.String()
}

// Printf adds text, in which a tab ends a column.
func (l *Listing[Program]) Printf(format string, args ...any) { fmt.Fprintf(l.out, format, args...) }

// Calls mentions p, unless it is nil.
func (l *Listing[Program]) Calls(p Program) {
	var none Program
	if p == none {
		return
	}
	if !slices.Contains(l.programs, p) {
		l.programs = append(l.programs, p)
	}
	l.Printf(" by program %d", slices.Index(l.programs, p))
}
