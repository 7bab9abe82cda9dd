package godwit

import (
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
)

// A position is where an Encoder or a Decoder stands among its tokens.
type position struct {
	p      core.Call
	recent core.Recent
	open   []level
	err    error // once set, every call returns it
	// busy is set while a hook, a reader or a writer may run. A call that finds it
	// set follows a panic, which left the stream inside a value.
	busy bool

	nested   bool // the Encoder or Decoder was made for a Selfer's method
	complete bool // that method has written or read its one value
}

// A level is an array, a map or a tag that has begun and not ended.
type level struct {
	_             mem.Incomparable
	kind          Kind
	length, count int
	atValue       bool       // in a map: the key has passed
	key           fault.Step // the key that has passed, if it was a string

	// A Decoder must look for the next item before it knows that there is one.
	looked, exhausted bool
}

// betweenValues reports whether a stream stands outside any value, with nothing amiss.
// There, a whole value needs no position to be checked or moved.
func (p *position) betweenValues() bool {
	return len(p.open) == 0 && p.err == nil && !p.busy && !p.nested && p.p.Profile != nil
}

func (p *position) inner() *level {
	if len(p.open) == 0 {
		return nil
	}
	return &p.open[len(p.open)-1]
}

// broken returns the error that every call must return, if there is one.
func (p *position) broken() error {
	if p.busy && p.err == nil {
		p.err = fault.Usage("an earlier call did not return, as after a panic, and left its value unfinished")
		if !p.nested {
			p.err = p.p.Finish(p.err)
		}
	}
	return p.err
}

// guard returns the result of call, which may panic.
func (p *position) guard(call func() error) error {
	p.busy = true
	err := call()
	p.busy = false
	return err
}

func (p *position) atKey() bool {
	l := p.inner()
	return l != nil && l.kind == KindMap && !l.atValue
}

// atTextKey reports whether the next value is a key that must be a string.
func (p *position) atTextKey() bool { return p.err == nil && p.atKey() && p.p.Driver.Traits.Text }

// pass moves over one whole value, and the tags on it, which it takes off
// depth. It reports whether that was an outermost value.
func (p *position) pass(depth *fast.Nesting) bool {
	l := p.inner()
	for ; l != nil && l.kind == KindTag; l = p.inner() {
		p.open = p.open[:len(p.open)-1]
		depth.Leave()
	}
	switch {
	case l == nil:
		p.complete = p.nested
		return true
	case l.kind == KindMap && !l.atValue:
		l.atValue = true
	default:
		*l = level{kind: l.kind, length: l.length, count: l.count + 1}
	}
	return false
}

// locate adds the open levels to err's path.
func (p *position) locate(err error) error {
	for i := len(p.open) - 1; i >= 0; i-- {
		switch l := &p.open[i]; {
		case l.kind == KindArray:
			err = fault.At(err, fault.Index(l.count))
		case l.atValue && l.key != fault.Step{}:
			err = fault.At(err, l.key)
		}
	}
	return err
}

// checkEnd returns an error unless the innermost level is of the given kind
// and between items.
func (p *position) checkEnd(kind Kind) error {
	switch l := p.inner(); {
	case l == nil || l.kind != kind:
		return fault.Usage("there is no %v to end", kind)
	case l.atValue:
		return fault.Usage("the map ends after a key")
	}
	return nil
}
