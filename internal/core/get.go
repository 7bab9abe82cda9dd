package core

import (
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/token/route"
	"github.com/godwit-codec/godwit/internal/walk"
)

// A value is found by its path in two stages. [GetLeaf] goes as far as the format's Seeker
// can without a Reader, which is often all the way. [Get] borrows a Reader for the rest.

// A finder is what a profile keeps to find values by their paths.
type finder struct {
	// seeker is nil if a Reader must take every step, and quick also if one must start.
	quick, seeker route.Seeker
	profile       *Profile
	// checks says that an option refuses some input, so that checker reads all of it first.
	checks   bool
	checker  *Decoder
	sessions sync.Pool // of *getSession
}

func (p *Profile) finderOf() *finder {
	if f, ok := p.finder.Load().(*finder); ok {
		return f
	}
	c := &p.Config
	f := &finder{profile: p, checker: p.newChecker(), checks: p.Vetter != nil || c.Has(config.RejectDuplicateKeys|config.ValidateUTF8)}
	// The format's method is linked only into a program that has this call of it.
	tokens, ok := p.Tokens.(interface{ NewSeeker() route.Seeker })
	if ok && HasPaths(&p.Driver.Traits) && !mem.Safe && !c.Has(config.Reference) {
		f.seeker = tokens.NewSeeker()
	}
	if !f.checks && (!p.Driver.Traits.JSON || !c.Has(config.AllowComments)) { // a Reader erases comments
		f.quick = f.seeker
	}
	p.finder.CompareAndSwap(nil, f)
	return p.finder.Load().(*finder)
}

// HasPaths reports whether a value of the format can be found without reading all the others.
func HasPaths(t *plan.Traits) bool { return !t.Positional && !t.IndexesAreKeys }

// untried is the Progress before any step has been tried.
var untried = route.Progress{Outcome: route.Found}

// A getSession is a pooled reader with a place for a value of each type.
type getSession struct {
	readSession
	targets []any // pointers, by Decoder.ordinal
}

func (f *finder) session() *getSession {
	s, ok := f.sessions.Get().(*getSession)
	if !ok {
		s = new(getSession)
		s.r = f.profile.NewReader()
		s.in = s.r.In()
	}
	return s
}

func (s *getSession) slot(d *Decoder) *any {
	for len(s.targets) <= d.ordinal {
		s.targets = append(s.targets, nil)
	}
	return &s.targets[d.ordinal]
}

// Get goes on from where [GetLeaf] has stopped, and returns the value. n is the node of T.
func Get[T any](n *plan.Node, settings *config.Config, data []byte, path *route.Path, from route.Progress) (v T, err error) {
	d := DecoderOf(n)
	f := d.Profile.finderOf()
	s := f.session()
	slot := s.slot(d)
	target, ok := (*slot).(*T)
	if !ok {
		target = new(T)
	}
	err = f.get(s, d, settings, data, path, from, RefOf(target))
	if err == nil {
		v = *target
	}
	if !n.Lends { // or else a user's method may have kept the address
		var zero T
		*target, *slot = zero, target
	}
	f.sessions.Put(s)
	return v, err
}

func (f *finder) get(s *getSession, d *Decoder, settings *config.Config, data []byte, path *route.Path, from route.Progress, v Ref) error {
	p := f.profile
	switch {
	case !HasPaths(&p.Driver.Traits):
		return p.Finish(fault.Unsupported("a value can be found by its path only in json, msgpack, cbor, binc and simple; use Unmarshal"))
	case len(path.Steps) == 0:
		return d.UnmarshalUnder(settings, data, v)
	case f.checks:
		if err := f.check(settings, data); err != nil {
			return err
		}
	}
	if s.last != d {
		s.turnTo(d, &s.in.Slab)
	}
	s.in.Config = settings
	s.in.Open(data)
	taken, err := f.follow(s.r, path.Steps, from)
	if err == nil {
		err = d.Run(s.r, v)
	}
	if err != nil {
		err = p.FinishAt(s.in, path.Wrap(err, taken))
	} else if text, ok := s.r.(interface{ SeemsCut() bool }); ok && text.SeemsCut() {
		err = f.check(settings, data)
	}
	s.r.Reset()
	s.in.Close()
	return err
}

// follow takes the steps that are left, and leaves r at the value. It returns how many steps have been taken.
func (f *finder) follow(r token.Reader, steps []route.Step, from route.Progress) (int, error) {
	in, taken, outcome := r.In(), from.Taken, from.Outcome
	if taken > 0 || outcome == route.Absent {
		in.MoveTo(from.At, taken)
	} else if f.profile.Driver.Padded {
		if err := r.Begin(); err != nil {
			return 0, err
		}
		if in.Pos > 0 {
			outcome = route.Found // a byte order mark was in the way
		}
	}
	for ; taken < len(steps); taken, outcome = taken+1, route.Found {
		if outcome == route.Found && f.seeker != nil && len(steps) <= in.Config.MaxDepth {
			more, _ := f.seeker.Follow(in.Buf, in.Pos, steps[taken:], token.KindInvalid)
			taken, outcome = taken+more.Taken, more.Outcome
			in.MoveTo(more.At, taken)
		}
		var err error
		switch {
		case taken == len(steps):
			return taken, nil
		case outcome == route.Absent:
			err = walk.Missing(r, f.profile.Decoding, &steps[taken])
		default:
			_, err = walk.Seek(r, f.profile.Decoding, &steps[taken])
		}
		if err != nil {
			return taken, err
		}
	}
	return taken, nil
}

// check returns what is wrong with data, which must hold exactly one value that the options allow.
func (f *finder) check(settings *config.Config, data []byte) error {
	var noTarget Ref
	return f.checker.UnmarshalUnder(settings, data, noTarget)
}

// newChecker returns a program that checks a value, and has no target.
func (p *Profile) newChecker() *Decoder {
	d := &Decoder{Program: Program{Profile: p}, Run: func(r token.Reader, _ Ref) error {
		if quick, ok := r.(interface{ TrySkip(int) int }); ok && !p.Config.Has(config.Reference) {
			if end := quick.TrySkip(r.In().Pos); end > 0 {
				r.In().Pos = end
				return nil
			}
		}
		return walk.Check(r, p.Decoding)
	}}
	if _, ok := p.Vetter.(InputVetter); ok {
		p.Vetter.GuardDecoder(d)
	}
	return d
}

// Decoding returns the plan by which the type is read, which is nil in the zero Handle, and
// the caller's settings.
func (h *Handle) Decoding() (*plan.Node, *config.Config) { return h.decoding, h.settings }
