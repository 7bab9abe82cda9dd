package core

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
)

// Vetting is the config.Feature of the options that allow only a part of a format,
// such as its canonical form.
type Vetting interface {
	// Imply adds to c the settings that those options need in the format t.
	Imply(t *plan.Traits, c *config.Config)
	// VetterOf returns nil if the options mean nothing to p's format.
	VetterOf(p *Profile) Vetter
}

// A Vetter makes programs refuse the bytes that the options do not allow.
type Vetter interface {
	GuardEncoder(e *Encoder)
	GuardDecoder(d *Decoder)
}

// An InputVetter is a Vetter that looks over input before it is read as tokens. Its
// methods consume nothing unless they fail, and pass what [token.Input.Vetted] covers.
type InputVetter interface {
	// VetValue looks over the next value.
	VetValue(r token.Reader) error
	// VetStart is VetValue, but leaves an array's elements to later calls.
	VetStart(r token.Reader) error
}

// An OutputVetter is a Vetter that looks over what has been written as tokens.
type OutputVetter interface {
	// VetOutput looks over one whole value.
	VetOutput(data []byte) error
}

// SettingsOf returns the settings that opts make in f.
func (f Format) SettingsOf(opts []config.Option) *config.Config {
	c := config.Of(opts)
	if vetting, ok := c.Vetting.(Vetting); ok {
		vetting.Imply(&f.f.driver.Traits, c)
	}
	return c
}
