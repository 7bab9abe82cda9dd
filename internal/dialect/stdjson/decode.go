package stdjson

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool {
	_, problem := jsonwire.Check(data, 0, config.DefaultDepth)
	return problem == jsonwire.OK
}

// Unmarshal is json.Unmarshal under the profile p. checked says that data is known to be valid.
func Unmarshal(p *core.Profile, data []byte, v any, checked bool) error {
	d, ref, err := p.Target(v)
	switch {
	case err != nil, jsonwire.SkipBOM(data) > 0:
	case d.LeavesNoTrace(ref):
		if d.Unmarshal(data, ref) == nil {
			return nil
		}
		d.Undo(ref)
	case d.Node == nil: // encoding/json would never come to the end of the pointers
		return &json.UnsupportedTypeError{Type: reflect.TypeOf(v)}
	case d.Node.Kind == plan.Interface && holdsTarget(d.Value(ref), data):
		return Unmarshal(p, data, d.Value(ref).Elem().Interface(), checked)
	default:
		if settings := settingsFor(d.Node); settings != nil && (checked || Valid(data)) {
			if err := d.UnmarshalUnder(settings, data, ref); err != nil {
				return decodingError(p, err.(*fault.Error), data, reflect.TypeOf(v))
			}
			return nil
		}
	}
	return unmarshalByStandard(&p.Config, data, v)
}

// holdsTarget reports whether reading data into the interface v is no different from reading
// it into a pointer that v holds. Under v2 an error would name another type as its root.
func holdsTarget(v reflect.Value, data []byte) bool {
	held := v.Elem()
	if onV2 || held.Kind() != reflect.Pointer || held.IsNil() || jsonwire.IsNull(data, jsonwire.SkipSpace(data, 0)) {
		return false
	}
	kind := held.Elem().Kind()
	return kind != reflect.Interface && kind != reflect.Pointer && !readsItself(held.Type())
}

// unlimited holds the results of settingsFor, by node.
var unlimited sync.Map

// settingsFor returns the settings under which the engine reads n when it cannot start
// again, and so may have no limit on memory. It returns nil if the engine must not try.
func settingsFor(n *plan.Node) *config.Config {
	known, ok := unlimited.Load(n)
	if !ok {
		var settings *config.Config
		if failsAlike(n, map[*plan.Node]bool{}) {
			settings = new(*n.Planner.Config)
			settings.MaxMemory = math.MaxInt64 / 2
		}
		known, _ = unlimited.LoadOrStore(n, settings)
	}
	return known.(*config.Config)
}

// failsAlike reports whether input that does not suit n leaves the target and the error
// that it does in encoding/json. Errors from a value that is left to that package cannot
// be told from those of the methods in it, which have no offset to adjust.
func failsAlike(n *plan.Node, seen map[*plan.Node]bool) bool {
	if n == nil || seen[n] {
		return true
	}
	seen[n] = true
	switch {
	case isLeft(n):
		return !mayCallOut(n.Type)
	case n.Kind == plan.Pointer && n.Type.Name() != "" && readsItself(n.Elem.Type), // which hides the methods
		n.Kind == plan.Map && onV2 && n.Key.Kind != plan.String: // v2 skips the value of a bad key
		return false
	case n.Kind == plan.Struct:
		return !slices.ContainsFunc(n.Layout.Fields, func(f *plan.Field) bool { return !failsAlike(f.Node, seen) })
	}
	return failsAlike(n.Elem, seen)
}

// mayCallOut reports whether t is more than a kind that JSON has no value for.
func mayCallOut(t reflect.Type) bool {
	return t.Kind() != reflect.Func && t.Kind() != reflect.Chan || readsItself(t)
}

// mendRead has encoding/json read again a value that did not suit v, so that the error and
// what is left in v are its own. No method of the user's is called for such a value.
func mendRead(r token.Reader, n *plan.Node, v reflect.Value, e *fault.Error) error {
	subject, _ := fault.SubjectOf(e)
	switch {
	case isVerdict(e), len(fault.Steps(e)) > 0:
		return e
	case subject == fault.Foreign && onV2:
		return fault.Soften(e)
	case subject == fault.Foreign, n.Kind == plan.Interface && n.Type.NumMethod() == 0, !isMismatch(e):
		return e
	}
	r.In().Pos = int(e.Offset)
	err := readByStandard(r, v)
	if mended, ok := err.(*fault.Error); ok && !onV2 && isVerdict(mended) {
		if !fault.IsSoft(e) {
			return fault.Harden(mended)
		}
		return fault.Soften(mended)
	}
	return err
}

// isMismatch reports whether e is about a value that does not suit its target.
func isMismatch(e *fault.Error) bool {
	return errors.Is(e.Err, fault.ErrType) || errors.Is(e.Err, fault.ErrOverflow)
}
