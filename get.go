package godwit

import (
	"reflect"
	"sync"

	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/token/route"
)

// Get decodes the one value of data that path leads to, in JSON, MessagePack, CBOR, Binc
// or Simple. A path is spelled as in an [Error]:
//
//	users[2].name        keys of maps, and elements of arrays from 0
//	links["a.b"]         a key with other characters than letters, digits and _-$@
//	claims[-7]           a key that is an integer
//
// Keys must match exactly, and the first of two equal ones is found. If there is no such
// value, the error's cause is [ErrNotFound]. After any error the result is zero.
//
// Get passes over what comes before the value without checking it, and does not look at what
// follows, so it may succeed where [Unmarshal] would not. With an option that refuses some input,
// such as [RejectDuplicateKeys] or [ValidateUTF8], it checks all of data first. Otherwise it
// allocates only what the value holds.
func Get[T any](f Format, data []byte, path string, opts ...Option) (v T, err error) {
	var call core.Call
	if len(opts) == 0 && f != (Format{}) {
		call.Profile = core.Format(f).Plain()
		call.Settings = &call.Config
	} else {
		call, err = f.forDecoding(opts)
		if err != nil {
			return v, err
		}
	}
	steps, ok := spareRoutes.Get().(*route.Path)
	if !ok {
		steps = new(route.Path)
	}
	if err := steps.Parse(path); err != nil {
		return v, call.Finish(err)
	}
	n := call.Decoding.Node(reflect.TypeFor[T]())
	if progress, done := core.GetLeaf(n, call.Settings, data, steps, core.RefOf(&v)); !done {
		v, err = core.Get[T](n, call.Settings, data, steps, progress)
	}
	spareRoutes.Put(steps)
	return v, err
}

var spareRoutes sync.Pool // of *route.Path

// Get decodes the one value of data that path leads to, as the function [Get] does.
func (c *Codec[T]) Get(data []byte, path Path) (v T, err error) {
	n, settings := c.handle.Decoding()
	if n == nil {
		return v, c.handle.Misuse()
	}
	steps := path.route()
	if progress, done := core.GetLeaf(n, settings, data, steps, core.RefOf(&v)); !done {
		return core.Get[T](n, settings, data, steps, progress)
	}
	return v, nil
}

// A Path leads to a value inside another. It is immutable, and serves any format and any
// type. The zero Path is the empty one, which leads to the whole value.
type Path struct{ steps *route.Path }

// ParsePath returns the Path that text spells, as [Get] describes it.
func ParsePath(text string) (Path, error) {
	steps := new(route.Path)
	if err := steps.Parse(text); err != nil {
		return Path{}, fault.Finish(err, "")
	}
	return Path{steps}, nil
}

// MustParsePath is [ParsePath] for a package-level variable: it panics on failure.
func MustParsePath(text string) Path {
	p, err := ParsePath(text)
	if err != nil {
		panic(err)
	}
	return p
}

// String returns the text that p was parsed from.
func (p Path) String() string { return p.route().Text }

var emptyPath route.Path

func (p Path) route() *route.Path {
	if p.steps == nil {
		return &emptyPath
	}
	return p.steps
}
