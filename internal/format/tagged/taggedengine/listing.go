//go:build !godwit.safe

package taggedengine

import (
	"encoding/binary"

	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/plan"
)

func title(n *plan.Node) string {
	if n == nil {
		return "a map entry or an embedded field"
	}
	return n.Type.String()
}

func listStep[Program comparable](l *fast.Listing[Program], op string, offset uintptr, constant []byte, callee Program) {
	l.Printf("  %s\t+%d", op, offset)
	if len(constant) > 0 {
		l.Printf(" after %+q", constant)
	}
	l.Calls(callee)
	l.Printf("\n")
}

// Listing implements core.Code.
func (c *writeProgram) Listing() string {
	return fast.ListPrograms(c, func(l *fast.Listing[*writeProgram], c *writeProgram) {
		l.Printf("%s\n", title(c.node))
		for _, s := range c.steps {
			op := s.op.name()
			if s.op == opPointer {
				op += " " + s.then.name()
			}
			listStep(l, op, s.offset, s.literal[:s.length], s.callee)
		}
	})
}

// Listing implements core.Code.
func (c *readProgram) Listing() string {
	return fast.ListPrograms(c, func(l *fast.Listing[*readProgram], c *readProgram) {
		l.Printf("%s\n", title(c.node))
		for s := c.first; s != nil && s != s.next; s = s.next {
			var key []byte
			for _, word := range s.key {
				key = binary.LittleEndian.AppendUint64(key, word)
			}
			listStep(l, s.op.name(), s.offset, key[:s.keySize], s.callee)
		}
	})
}
