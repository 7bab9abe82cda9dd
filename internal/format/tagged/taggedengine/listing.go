//go:build !godwit.safe

package taggedengine

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/internal/plan"
)

// A listing prints a program and, once each, those that it calls.
type listing[C comparable] struct {
	strings.Builder
	codes []C
}

// number returns c's place in the listing.
func (l *listing[C]) number(c C) int {
	if !slices.Contains(l.codes, c) {
		l.codes = append(l.codes, c)
	}
	return slices.Index(l.codes, c)
}

func (l *listing[C]) step(op string, offset uintptr, constant []byte, callee C) {
	var none C
	line := fmt.Sprintf("  %-16s +%-5d", op, offset)
	if len(constant) > 0 {
		line += fmt.Sprintf(" after %+q", constant)
	}
	if callee != none {
		line += fmt.Sprintf(" with code %d", l.number(callee))
	}
	l.WriteString(strings.TrimRight(line, " ") + "\n")
}

func title(n *plan.Node) string {
	if n == nil {
		return "a map entry or an embedded field"
	}
	return n.Type.String()
}

// Listing implements core.Code.
func (c *writeProgram) Listing() string {
	l := listing[*writeProgram]{codes: []*writeProgram{c}}
	for i := 0; i < len(l.codes); i++ {
		fmt.Fprintf(&l, "code %d: %s\n", i, title(l.codes[i].node))
		for _, s := range l.codes[i].steps {
			op := s.op.String()
			if s.op == opPointer {
				op += " " + s.then.String()
			}
			l.step(op, s.offset, s.literal[:s.length], s.callee)
		}
	}
	return l.String()
}

// Listing implements core.Code.
func (c *readProgram) Listing() string {
	l := listing[*readProgram]{codes: []*readProgram{c}}
	for i := 0; i < len(l.codes); i++ {
		fmt.Fprintf(&l, "code %d: %s\n", i, title(l.codes[i].node))
		for s := l.codes[i].first; s != nil && s != s.next; s = s.next {
			var key []byte
			for _, word := range s.key {
				key = binary.LittleEndian.AppendUint64(key, word)
			}
			l.step(s.op.String(), s.offset, key[:s.keySize], s.callee)
		}
	}
	return l.String()
}
