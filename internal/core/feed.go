package core

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Feed is what a stream remembers from one decoded value to the next.
type Feed struct {
	_      mem.Incomparable
	r      token.Reader
	in     *token.Input
	loader loader // r, if it is one
	size   int    // of the last value that a venture decoded

	expectations
}

// A loader is a Reader that looks through a whole value before it lets it be decoded.
type loader interface {
	// SeemsWhole reports whether the next value, which may be of about the given size, is
	// likely to be all in the buffer. It is false if a part of the value could pass for the whole.
	SeemsWhole(size int) bool
}

// NewFeed returns the Feed of a reader that pulls from a stream.
func NewFeed(r token.Reader) Feed {
	l, _ := r.(loader)
	return Feed{r: r, in: r.In(), loader: l}
}

// Ready prepares for d to decode the next value into v, after [token.Input.Release].
// It reports true if it has found a quick way and the value is decoded already.
func (f *Feed) Ready(d *Decoder, v Ref) (done bool) {
	if f.last != d {
		f.turnTo(d, &f.in.Slab)
	}
	return f.loader != nil && f.venture(d, v)
}

// ventureShare is the part of the budget that a venture may waste.
const ventureShare = 16

// venture decodes straight from the buffer, on the chance that the value is all there
// and has no fault, which saves the loader's pass. It does so only where a failure
// leaves no trace: no code of the user's runs, and the target is zero or counts as zero.
func (f *Feed) venture(d *Decoder, v Ref) bool {
	in := f.in
	if !f.loader.SeemsWhole(f.size) {
		f.size /= 2 // so that one large value does not put off all that follow
		return false
	}
	recycles := in.Config.Has(config.Recycle)
	if !d.isSealed() || !recycles && !d.isZero(v) {
		return false
	}
	stream, pos, nesting, budget := in.Stream, in.Pos, in.Nesting, in.Budget
	in.Stream, in.Beyond, in.Budget = nil, 0, budget/ventureShare
	err := d.Run(f.r, v)
	in.Stream = stream
	if err == nil {
		f.size = in.Pos - pos
		return true
	}
	if !recycles {
		d.Undo(v)
	}
	f.r.Reset()
	expected := in.Slab.Expected // a part of a value says nothing of what the whole needs
	in.Slab.Reset()
	in.Pos, in.Floor, in.Nesting, in.Budget, in.Slab.Expected = pos, 0, nesting, budget, expected
	return false
}

// LeavesNoTrace reports whether [Decoder.Undo] takes back all that d can do to the target v.
func (d *Decoder) LeavesNoTrace(v Ref) bool { return d.isSealed() && d.isZero(v) }

// Undo makes the target v zero.
func (d *Decoder) Undo(v Ref) { d.Value(v).SetZero() }

// The values of Decoder.sealed, which is zero until it is known.
const (
	sealed = 1 + iota
	callsOut
)

// isSealed reports whether d fills a zero target without calling the user's code.
func (d *Decoder) isSealed() bool {
	known := d.sealed.Load()
	if known == 0 {
		known = callsOut
		if d.Node != nil && d.Node.DecodesAlone() {
			known = sealed
		}
		d.sealed.Store(known)
	}
	return known == sealed
}
