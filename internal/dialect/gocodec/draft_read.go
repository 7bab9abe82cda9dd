package gocodec

import (
	"errors"
	"reflect"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
	"github.com/godwit-codec/godwit/internal/format/tagged/taggedtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
)

// Input with indefinite lengths, symbols or bytes for keys is respelled as a plain draft,
// which the engine reads. After a failure the input itself is read, so errors and their
// offsets are the reference's. The plan says beforehand whether that can be done
// without a second call of a user's method.

// A drafting says when values of a node may be read from a draft.
type drafting uint8

const (
	// draftAlways is for a type whose only hooks are binary methods, and that has no
	// interface. Its draft fails only if its input is faulty.
	draftAlways drafting = iota
	// draftIfZero is for a type with interfaces and no user's hook. The input may yet
	// lead to one. The draft is then given up before the call, and the target made zero again.
	draftIfZero
	draftNever
)

func draftingOf(n *plan.Node) drafting {
	seesItems := func(n *plan.Node) bool {
		return n.Kind == plan.Custom && n.Hook.Name != binaryHook || n.Kind == plan.Struct && n.Layout.Rest != nil
	}
	switch {
	case n.LeadsTo(seesItems):
		return draftNever
	case !n.LeadsTo(func(n *plan.Node) bool { return n.Kind == plan.Interface }):
		return draftAlways
	case n.LeadsTo(func(n *plan.Node) bool { return n.Kind == plan.Custom && n.Type != timeType }):
		return draftNever
	}
	return draftIfZero
}

// draftingOf is the function of that name, with its results kept.
func (r *router) draftingOf(n *plan.Node) drafting {
	known, ok := r.draftings.Load(n)
	if !ok {
		known, _ = r.draftings.LoadOrStore(n, draftingOf(n))
	}
	return known.(drafting)
}

// errNoDraft gives up a draft.
var errNoDraft = errors.New("the value has a hook that may not read a draft")

// A callLog stands between a Decoder and a user's UnmarshalBinary.
type callLog struct {
	forbids bool  // the draft may be given up, so no call is made
	replays bool  // the calls have been made, and only their outcomes are given
	passed  int   // how many have succeeded; in a replay, how many of those are left
	failure error // that of the call after them, if any
}

// make calls the method of self, if this is the time for that.
func (c *callLog) make(d *Decoder, self any, content []byte) error {
	switch {
	case c.forbids:
		return errNoDraft
	case c.replays && c.passed == 0:
		return c.failure
	case c.replays:
		c.passed--
		return nil
	}
	err := d.unmarshalBinary(self, content)
	if err == nil {
		c.passed++
		return nil
	}
	c.failure = err
	return errNoDraft // the replay gives err its place in the input
}

// A draftReader reads the draft of one value.
type draftReader struct {
	Decoder
	buffer fast.Buffer
	item   taggedtoken.Item
	log    callLog
}

var draftReaders fast.Pool[draftReader]

// hasRawKeys reports whether the next value is a map that starts with bytes, as StringToRaw writes it.
func (r *taggedReader) hasRawKeys() bool {
	lead, count, rest := r.head()
	return lead.Form == taggedtoken.FormMap && count > 0 && len(rest) > 0 && r.Leads[rest[0]].Form == taggedtoken.FormBytes
}

// isOpen reports whether the next value is a container of indefinite length.
func (r *taggedReader) isOpen() bool {
	return r.Break != 0 && r.Pos < len(r.Buf) && (r.Buf[r.Pos] == r.OpenArray || r.Buf[r.Pos] == r.OpenMap)
}

// wantsDraft reports whether the outermost value is spelled so that a draft would pay.
func (d *Decoder) wantsDraft() bool {
	return d.Format != JSON && (d.Symbols || d.tagged.isOpen() || d.tagged.hasRawKeys()) &&
		d.calls == nil && !d.in.Aliases && d.Library.BackEnds&config.Reference == 0 && !mem.Safe
}

// byDraft reads the outermost value, which has arrived, into v: from a draft, if n allows.
func (d *Decoder) byDraft(n *plan.Node, v reflect.Value) error {
	when := routerOf(d.profile).draftingOf(n)
	if when == draftNever || when == draftIfZero && !v.IsZero() {
		return d.profile.RunDecoder(d.native, n, v)
	}
	start, budget := d.r.Mark(), d.in.Budget
	log, ok := d.readDraft(n, v, callLog{forbids: when == draftIfZero})
	if ok {
		return nil
	}
	d.r.Rewind(start)
	d.in.Budget = budget
	if log.passed > 0 || log.failure != nil {
		return d.replay(n, log)
	}
	if when == draftIfZero {
		v.SetZero()
	}
	return d.profile.RunDecoder(d.native, n, v)
}

// readDraft respells the next value and reads that into v. It returns log with the calls that it made.
func (d *Decoder) readDraft(n *plan.Node, v reflect.Value, log callLog) (_ callLog, ok bool) {
	r := draftReaders.Get()
	r.log, r.bytesAsText = log, d.tagged.hasRawKeys()
	draft, ok := r.respell(d.tagged.Reader, r.buffer.Empty(), d.in.Config.MaxDepth)
	if ok {
		r.Options, r.data = d.Options, draft
		r.use(d.profile)
		r.isDraft, r.calls, r.running, r.in.Budget, r.interned = true, &r.log, true, d.in.Budget, d.interned
		ok = core.DecoderOf(n).Run(r.native, core.RefTo(v)) == nil && r.in.Pos == len(draft)
		d.in.Budget, d.interned = r.in.Budget, r.interned
		r.native.Reset()
		r.in.Close()
		r.data, r.interned = nil, nil
	}
	r.buffer.Keep(draft, len(draft))
	log, r.log, r.item = r.log, callLog{}, taggedtoken.Item{}
	draftReaders.Put(r)
	return log, ok
}

// replay returns the error of an input whose draft has failed after the calls in log.
// It reads into a value of its own, so the target keeps what those calls gave it.
func (d *Decoder) replay(n *plan.Node, log callLog) error {
	log.replays, d.calls = true, &log
	defer func() { d.calls = nil }()
	if err := d.profile.RunDecoder(d.native, n, reflect.New(n.Type).Elem()); err != nil {
		return err
	}
	return d.in.OverBudget(d.in.Pos) // nothing else tells a draft from its input
}
