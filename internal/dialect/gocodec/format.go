// Package gocodec is the dialect of go-codec v1.3.2. Package codec is its public face.
//
// It has no walk and no engine. It brings rules for the planner (rules.go, types.go,
// fields.go), the forms of leaves (the specs, and the readers and writers that wrap
// each format's own), its hooks, and the state of its streams. A fork of go-codec is an [Edition].
package gocodec

import (
	"reflect"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
)

// A Format is the kind of a handle.
type Format uint8

// The formats.
const (
	JSON Format = iota
	CBOR
	Msgpack
	Binc
	Simple
)

// Formats lists them all.
var Formats = [...]Format{JSON, CBOR, Msgpack, Binc, Simple}

// String returns the name of f, which is also that of Godwit's own format.
func (f Format) String() string { return [...]string{"json", "cbor", "msgpack", "binc", "simple"}[f] }

// A Library is a public package that has go-codec's API: the types that it declares,
// and the profiles of its handles.
type Library struct {
	Raw, RawExt, Selfer reflect.Type
	SelfExt             reflect.Type // nil if the package has none
	Edition             Edition
	// NewEncoderFace and NewDecoderFace make the face of a state that has none, as
	// that for an extension's payload has not.
	NewEncoderFace func(*Encoder) Face
	NewDecoderFace func(*Decoder) Face
	// BackEnds are flags that choose a back end, as tests do.
	BackEnds config.Flags

	formats [len(Formats)]struct {
		profiles core.Cache[shape]
		// recent holds the profile that was last asked for in each direction, which saves
		// a new handle from hashing its shape.
		recent [2]atomic.Pointer[binding]
	}
}

// A Face is the public Encoder or Decoder around a state.
type Face interface {
	// Call calls that method of a Selfer which takes the face.
	Call(selfer any)
}

// NewLibrary returns the Library of a package that declares these types.
func NewLibrary[Raw, RawExt, Selfer any]() *Library {
	return &Library{Raw: reflect.TypeFor[Raw](), RawExt: reflect.TypeFor[RawExt](), Selfer: reflect.TypeFor[Selfer]()}
}

// A binding is a profile with the shape that led to it.
type binding struct {
	shape   shape
	profile *core.Profile
}

// profile returns the profile that o uses in one direction.
func (o *Options) profile(decoding bool) *core.Profile {
	format := &o.Library.formats[o.Format]
	s, recent := o.shape(decoding), &format.recent[0]
	if decoding {
		recent = &format.recent[1]
	}
	if b := recent.Load(); b != nil && b.shape == s {
		return b.profile
	}
	p := format.profiles.Get(s, func() *core.Profile { return o.Profile(decoding) })
	recent.Store(&binding{s, p})
	return p
}

// Profile returns a new profile for o in one direction, changed by opts.
func (o *Options) Profile(decoding bool, opts ...config.Option) *core.Profile {
	s := o.shape(decoding)
	d := &dialect{Library: o.Library, format: o.Format, flags: s.flags, extended: s.extended, config: s.config()}
	d.config.Flags |= o.Library.BackEnds
	d.config.UTF8 = fast.UTF8
	for _, option := range opts {
		option.Apply(&d.config)
	}
	return core.NewProfile(d.driver(), d.config)
}
