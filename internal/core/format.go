// Package core joins formats, options, plans and back ends. The public
// packages are thin layers over it.
package core

import (
	"maps"
	"sync"
	"sync/atomic"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Driver is what a format package provides.
type Driver struct {
	Traits plan.Traits

	// Prepare, if set, makes what the writers, readers and programs of one
	// profile share. The result is kept as Profile.Shared.
	Prepare func(c *config.Config) any
	// NewWriter and NewReader leave the Output and the Input for core to fill in.
	NewWriter func(p *Profile) token.Writer
	NewReader func(p *Profile) token.Reader
	// Framed says that Begin and End have work to do even outside a stream.
	Framed bool

	// NewEngine is nil in the godwit.safe build.
	NewEngine func(p *Profile) Engine
	// Reference replaces package walk for a format with a data model of its own.
	Reference plan.Backend
	// Stamper is set if the format has the Fingerprint option.
	Stamper *Stamper
}

// A Format is a driver with the profiles that have been made from it.
type Format struct{ f *format }

type format struct {
	driver   *Driver
	plain    atomic.Pointer[Profile]
	byFlags  cache[config.Flags]
	byConfig cache[config.Config]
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
	f.f.plain.CompareAndSwap(nil, newProfile(f.f.driver, config.Default()))
	return f.f.plain.Load()
}

// Profile returns the profile of f with the given options.
func (f Format) Profile(opts ...config.Option) (*Profile, error) {
	if f.f == nil {
		return nil, fault.Finish(fault.Usage("the zero Format is no format; pass one such as json.Format"), "")
	}
	var flags config.Flags
	for _, o := range opts {
		set, only := o.OnlyFlags()
		if !only {
			c := config.Default()
			for _, o := range opts {
				o.Apply(&c)
			}
			return f.ProfileOf(&c)
		}
		flags |= set
	}
	if flags == 0 {
		return f.Plain(), nil
	}
	return f.f.byFlags.get(flags, func() *Profile {
		c := config.Default()
		c.Flags = flags
		return newProfile(f.f.driver, c)
	}), nil
}

// ProfileOf returns the profile of f with the settings c.
func (f Format) ProfileOf(c *config.Config) (*Profile, error) {
	if c.Invalid != "" {
		return nil, fault.Finish(fault.Usage("%s", c.Invalid), f.Name())
	}
	return f.f.byConfig.get(*c, func() *Profile { return newProfile(f.f.driver, *c) }), nil
}

// A cache keeps profiles, and is read without a lock.
type cache[K comparable] struct {
	mu       sync.Mutex
	profiles atomic.Pointer[map[K]*Profile]
}

// maxProfiles bounds a cache. A program that makes a new extension option for
// each call is slow, but does not leak.
const maxProfiles = 128

func (c *cache[K]) get(key K, create func() *Profile) *Profile {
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
