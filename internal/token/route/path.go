// Package route parses the paths that errors print, such as users[2].name, and says
// which entry or element each of their steps selects.
package route

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A Path is a series of steps.
type Path struct {
	Text  string
	Steps []Step
	keys  []byte // holds the names that Text has in quotes
}

// Parse makes p the path that text spells, in the memory that p has from before.
func (p *Path) Parse(text string) error {
	p.Text, p.Steps, p.keys = text, p.Steps[:0], p.keys[:0]
	for at := 0; at < len(text) && text != "."; {
		p.Steps = append(p.Steps, Step{})
		step := &p.Steps[len(p.Steps)-1]
		next := p.parseStep(step, at)
		if step.traits == 0 {
			return fault.Usage("the path %q is malformed at byte %d: %s", fault.Clip(text), next, explain(text, at, next))
		}
		at = next
	}
	return nil
}

// Wrap records that err arose under the first count steps of p.
func (p *Path) Wrap(err error, count int) error {
	for _, step := range slices.Backward(p.Steps[:count]) {
		err = fault.At(err, fault.Step{Name: strings.Clone(step.Name), Indexed: !step.IsNamed()})
	}
	return err
}

// An error's path has these in brackets for a key that it cannot spell, and for the
// steps that it leaves out.
const unspelled, omitted = "?", "..."

// explain says what is wrong with the step that starts at text[start:] and fails at text[at:].
func explain(text string, start, at int) string {
	switch rest := text[start:]; {
	case strings.HasPrefix(rest, "["+unspelled+"]"):
		return "[?] stands for a key that no path can spell"
	case strings.HasPrefix(rest, "["+omitted+"]"):
		return "[...] stands for steps that are left out"
	case strings.HasPrefix(rest, `["`):
		return "want a key quoted as in Go, and then ]"
	case rest[0] == '[':
		return `want an index or a quoted key, as in [2] or ["a b"]`
	case at == len(text) || text[at] == '.' || text[at] == '[':
		return "want a key after the dot"
	case at == start && start > 0:
		return "want . or [ after ]"
	}
	return `a key with other characters than letters, digits and _-$@ needs quotes, as in ["a b"]`
}

// parseStep fills in step from Text[at:] and returns its end. If it fails, it leaves step
// zero and returns where.
func (p *Path) parseStep(step *Step, at int) int {
	text := p.Text
	switch {
	case text[at] == '[' && strings.HasPrefix(text[at+1:], `"`):
		return p.parseQuoted(step, at+len(`["`))
	case text[at] == '[':
		return parseBracketed(step, text, at+1)
	case text[at] == '.':
		at++
	case at > 0:
		return at
	}
	end := at
	for uint(end) < uint(len(text)) {
		c := text[end]
		if isWordByte(c) {
			end++
			continue
		}
		if c == '.' || c == '[' {
			break
		}
		r, size := utf8.DecodeRuneInString(text[end:])
		if fault.NeedsQuotes(r) {
			return end
		}
		end += size
	}
	if end > at {
		step.setName(text[at:end], named|plain)
		if text[at] <= '9' {
			step.noteInteger()
		}
	}
	return end
}

// parseBracketed takes the characters of integers, floats and words.
func parseBracketed(step *Step, text string, at int) int {
	end := at
	for end < len(text) && (isWordByte(text[end]) || text[end] == '-' || text[end] == '+' || text[end] == '.') {
		end++
	}
	name := text[at:end]
	if end == len(text) || text[end] != ']' || name == "" || name == omitted {
		return end
	}
	step.Name, step.traits = name, bracketed|plain
	step.noteInteger()
	return end + 1
}

func isWordByte(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c-'0' < 10 }

func (p *Path) parseQuoted(step *Step, at int) int {
	rest, start := p.Text[at:], len(p.keys)
	for !strings.HasPrefix(rest, `"]`) {
		r, isRune, tail, err := strconv.UnquoteChar(rest, '"')
		switch {
		case err != nil:
			return len(p.Text) - len(rest)
		case rest[0] != '\\':
			p.keys = append(p.keys, rest[:len(rest)-len(tail)]...)
		case isRune:
			p.keys = utf8.AppendRune(p.keys, r)
		default:
			p.keys = append(p.keys, byte(r))
		}
		rest = tail
	}
	name := mem.AsString(p.keys[start:]) // those bytes stay as they are until the next Parse
	step.setName(name, named|plainIf(name))
	return len(p.Text) - len(rest) + len(`"]`)
}

// plainIf returns the trait plain if name has it.
func plainIf(name string) traits {
	for _, r := range name {
		if r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError {
			return 0
		}
	}
	if name == "" {
		return 0
	}
	return plain
}
