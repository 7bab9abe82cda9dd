// Package core joins formats, options, plans and back ends. The public
// packages are thin layers over it.
package core

import (
	"maps"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Driver is what a format, or a dialect of one, provides.
type Driver struct {
	Traits plan.Traits
	// Selfer recognizes godwit.Selfer under Godwit's own rules.
	Selfer plan.Rule
	// Adapters are offered the types that Godwit's own rules leave to their kinds.
	Adapters []plan.Rule
	// Rules, if set, take the place of Godwit's own, which follow from the options.
	Rules *plan.Rules

	// Tokens makes what the writers, readers and programs of a new profile share.
	Tokens func(p *Profile) Tokens
	// CountLines is token.CountLines in a text format, which alone then links it.
	CountLines func(*token.Input, *fault.Error)
	// Framed says that Begin and End have work to do even outside a stream.
	Framed bool
	// Padded says that this work is only to pass over a byte order mark before a value that
	// is read, and to check what follows it, so that most calls can do without.
	Padded bool
	// Headers, if set, returns those of values under the options c, or nil if they have none.
	Headers func(c *config.Config) Headers

	// NewEngine is nil in the godwit.safe build.
	NewEngine func(p *Profile) Engine
	// Reference, if set, is asked before package walk, for a format that needs more
	// than tokens.
	Reference plan.Backend
	// Router, if set, is given each value that the reference hands back. It passes the
	// value to the reference again, or on to [Profile.RunEncoder] or [Profile.RunDecoder].
	Router plan.Backend
}

// Tokens makes the writers and readers of one profile, and leaves their Output and
// Input for the profile to fill in. Each family has a type of its own for it.
type Tokens interface {
	NewWriter(c *config.Config) token.Writer
	NewReader() token.Reader
}

// A Format is a driver with the profiles that have been made from it.
type Format struct{ f *format }

type format struct {
	_ mem.Incomparable

	driver *Driver
	plain  atomic.Pointer[Profile]
	// others holds a *profileCaches. A program that gives no option so does not link that type.
	others atomic.Value
}

// profileCaches keep the profiles with options: by their flags, if they have nothing else.
type profileCaches struct {
	byFlags  Cache[config.Flags]
	byConfig Cache[config.Config]
}

func (f *format) caches() *profileCaches {
	if c, ok := f.others.Load().(*profileCaches); ok {
		return c
	}
	f.others.CompareAndSwap(nil, new(profileCaches))
	return f.others.Load().(*profileCaches)
}

// NewFormat returns the format that d defines. It does no work until first use.
func NewFormat(d *Driver) Format { return Format{&format{driver: d}} }

// Name returns the name of f.
func (f Format) Name() string {
	if f.f == nil {
		return ""
	}
	return f.f.driver.Traits.Name
}

// Plain returns the profile of f without options.
func (f Format) Plain() *Profile {
	if p := f.f.plain.Load(); p != nil {
		return p
	}
	f.f.plain.CompareAndSwap(nil, NewProfile(f.f.driver, config.Default()))
	return f.f.plain.Load()
}

// Profile returns the profile of f with the given options, limits and all. See also [Call].
func (f Format) Profile(opts ...config.Option) (*Profile, error) {
	if f.f == nil {
		return nil, fault.Finish(fault.Usage("the zero Format is no format; pass one such as json.Format"), "")
	}
	flags, only := config.FlagsOf(opts)
	if !only {
		return f.ProfileOf(f.SettingsOf(opts))
	}
	if flags == 0 {
		return f.Plain(), nil
	}
	return f.f.caches().byFlags.Get(flags, func() *Profile { return NewProfile(f.f.driver, *f.SettingsOf(opts)) }), nil
}

// ProfileOf returns the profile of f with the settings c.
func (f Format) ProfileOf(c *config.Config) (*Profile, error) {
	if c.Invalid != "" {
		return nil, fault.Finish(fault.Usage("%s", c.Invalid), f.Name())
	}
	plain := config.Default()
	if *c == plain {
		return f.Plain(), nil
	}
	p := f.f.caches().byConfig.Get(*c, func() *Profile { return NewProfile(f.f.driver, *c) })
	if formers, ok := c.Formers.(Formers); ok {
		if err := formers.Check(p); err != nil {
			return nil, fault.Finish(fault.Usage("%v", err), f.Name())
		}
	}
	return p, nil
}

// A Cache keeps profiles, and is read without a lock.
type Cache[K comparable] struct {
	mu       sync.Mutex
	profiles atomic.Pointer[map[K]*Profile]
}

// maxProfiles bounds a cache. A program that makes a new extension option for
// each call is slow, but does not leak.
const maxProfiles = 128

// Get returns the profile for key, which it has create make the first time.
func (c *Cache[K]) Get(key K, create func() *Profile) *Profile {
	if known := c.profiles.Load(); known != nil {
		if p := (*known)[key]; p != nil {
			return p
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	next := map[K]*Profile{}
	if known := c.profiles.Load(); known != nil && len(*known) < maxProfiles {
		maps.Copy(next, *known)
	}
	if next[key] == nil {
		next[key] = create()
	}
	c.profiles.Store(&next)
	return next[key]
}
