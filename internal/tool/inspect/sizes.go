package inspect

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/tool/scan"
)

// These bound the table of paths, whatever the input.
const (
	maxKeys  = 500 // under one path; the rest count as one
	maxPaths = 100_000
	maxSteps = 40 // of one path; what is deeper counts for the last step
)

// The steps that stand for more than one place.
var (
	anyIndex  = fault.Step{Indexed: true}
	otherKeys = fault.Step{Name: "other keys", Indexed: true}
)

// A path is all the values that the same steps lead to.
type path struct {
	parent   *path
	step     fault.Step
	steps    int
	children map[fault.Step]*path

	bytes, values int64
}

// A table gathers the paths of a stream.
type table struct {
	paths []*path // the root first, and each after its parent
	open  []place
	text  []byte // scratch
}

// A place is a container that is open.
type place struct {
	path  *path
	entry *path // in a map, that of the last key
	inKey bool  // it is a key, or lies in one
}

// Sizes writes the top paths of s by the bytes that they take, their keys
// included. If the input is damaged, it covers what came before.
func Sizes(w io.Writer, s *scan.Scanner, top int) error {
	root := &path{}
	t := table{paths: []*path{root}, open: []place{{path: root}}}
	it, err := s.Next()
	for ; err == nil; it, err = s.Next() {
		t.add(it)
	}
	written := t.write(w, top)
	if err == io.EOF {
		return written
	}
	return err
}

func (t *table) add(it *scan.Item) {
	in := &t.open[len(t.open)-1]
	p := in.path
	switch {
	case it.End:
		t.open = t.open[:len(t.open)-1]
	case in.inKey, it.Role == scan.Content:
	case it.Role == scan.Outermost:
		p.values++
	case it.Role == scan.Element:
		p = t.child(p, anyIndex)
	case it.Role == scan.Key:
		t.text, _ = it.AppendText(t.text[:0])
		in.entry = t.child(p, fault.Step{Name: string(clip(t.text)), Indexed: it.Kind != token.KindString})
		fallthrough
	default:
		p = in.entry
	}
	p.bytes += int64(it.Size)
	if it.Opens() {
		t.open = append(t.open, place{path: p, inKey: in.inKey || it.Role == scan.Key})
	}
}

// child counts one more value at step from p, and returns its path.
func (t *table) child(p *path, step fault.Step) *path {
	if p.children[step] == nil && len(p.children) >= maxKeys && step != anyIndex {
		step = otherKeys
	}
	c := p.children[step]
	if c == nil {
		if p.steps == maxSteps || len(t.paths) == maxPaths {
			return p
		}
		if p.children == nil {
			p.children = map[fault.Step]*path{}
		}
		c = &path{parent: p, step: step, steps: p.steps + 1}
		p.children[step], t.paths = c, append(t.paths, c)
	}
	c.values++
	return c
}

func (t *table) write(w io.Writer, top int) error {
	root := t.paths[0]
	for _, p := range slices.Backward(t.paths[1:]) {
		p.parent.bytes += p.bytes
	}
	slices.SortStableFunc(t.paths, func(a, b *path) int { return cmp.Compare(b.bytes, a.bytes) })
	if top == 0 || top > len(t.paths) {
		top = len(t.paths)
	}
	text := fmt.Appendf(nil, "%12s %7s %11s  %s\n", "bytes", "share", "values", "path")
	for _, p := range t.paths[:top] {
		text = fmt.Appendf(text, "%12d %6.1f%% %11d  %s\n", p.bytes, 100*float64(p.bytes)/float64(max(root.bytes, 1)), p.values, p)
	}
	if rest := len(t.paths) - top; rest > 0 {
		text = fmt.Appendf(text, "and %s; -top 0 shows all\n", count(int64(rest), "more path"))
	}
	_, err := w.Write(text)
	return err
}

// String spells the path as errors do.
func (p *path) String() string {
	if p.parent == nil {
		return "(all)"
	}
	var spelled error = new(fault.Error)
	for ; p.parent != nil; p = p.parent {
		spelled = fault.At(spelled, p.step)
	}
	return fault.Finish(spelled, "").Path
}
