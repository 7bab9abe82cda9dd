// Package vmihailenco gives Go types the meaning that github.com/vmihailenco/msgpack/v5
// gives them. Package dropin/vmihailenco/msgpack is that library's API over it.
//
// An [Encoder] and a [Decoder] have the leaf forms, which the API, a user's hooks and the
// reference all call. Between values those work straight on the caller's stream. For the
// length of one value they work on the buffer of a session, which the engine shares.
package vmihailenco

import (
	"math"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fast"
)

// A Library is what the public package knows and this one cannot name, and holds what
// has been registered with it.
type Library struct {
	// These interfaces have methods that take the public Encoder and Decoder, and the
	// functions call those methods.
	CustomEncoder, CustomDecoder reflect.Type
	EncodeCustom                 func(self any, e *Encoder) error
	DecodeCustom                 func(self any, d *Decoder) error

	mu      sync.Mutex // held while the registry is replaced
	current atomic.Pointer[registry]
}

// Flags are the options that are on or off.
type Flags uint16

// The flags. The public package documents each at the method that sets it.
const (
	SortMapKeys Flags = 1 << iota
	ArrayStructs
	CompactInts
	CompactFloats
	OmitEmpty
	InternStrings
	LooseInterfaces
	RefuseUnknown
	NoAllocLimit
	// ownMaps says that the Decoder has a function for the maps in interfaces.
	ownMaps
)

func (f Flags) has(flags Flags) bool { return f&flags != 0 }

// options are the settings of an Encoder or a Decoder that plans depend on.
type options struct {
	flags Flags
	tag   string // the key of the tag that counts where a field has no msgpack tag
}

// Options has the methods that change options. They are apart from that type so that the
// public Encoder and Decoder, which embed it, do not have them.
type Options options

// Set turns flags on or off.
func (o *Options) Set(flags Flags, on bool) {
	o.flags &^= flags
	if on {
		o.flags |= flags
	}
}

// SetTag names the struct tag that counts where a field has no msgpack tag.
func (o *Options) SetTag(key string) { o.tag = key }

// Clear turns every flag off and forgets the struct tag.
func (o *Options) Clear() { *o = Options{} }

// settings are what an Encoder and a Decoder have in common.
type settings struct {
	options
	library *Library
	last    *profile
}

// profileFor returns the profile of o under what is registered now.
func (s *settings) profileFor(o options) *profile {
	if p := s.last; p != nil && p.options == o && p.registry == s.library.current.Load() {
		return p
	}
	s.last = s.library.registry().profile(o)
	return s.last
}

// A profile holds the plans and the sessions of one set of options under one registry.
type profile struct {
	*core.Profile
	*registry
	options

	exactReads config.Config // the Config for a source that cannot give bytes back
	writers    fast.Pool[writer]
	readers    fast.Pool[reader]

	structs sync.Map // reflect.Type to *structure
	twins   sync.Map // *plan.Node to the one for values that have an address, if that differs

	hasInterned atomic.Bool // some plan has a field with the option intern
	interns     sync.Map    // *plan.Node to whether it leads to such a field
}

func newProfile(r *registry, o options) *profile {
	c := config.Default()
	c.Flags, c.MaxValueSize, c.DepthOption = config.MatchCase, math.MaxInt/2, "the limits of the package"
	if o.flags.has(InternStrings) { // every key and every string then goes by the dictionary
		c.Flags |= config.Reference
	}
	if o.flags.has(RefuseUnknown) {
		c.Flags |= config.RejectUnknownFields
	}
	if o.flags.has(NoAllocLimit) {
		c.MaxMemory = math.MaxInt64
	}
	p := &profile{registry: r, options: o, exactReads: c}
	p.exactReads.Flags |= config.ExactReads
	p.Profile = core.NewProfile(p.driver(), c)
	return p
}
