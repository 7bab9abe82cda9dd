package core

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Call is a profile under one caller's limits. Callers whose options differ only
// in their limits share a profile, and so its programs.
//
// The profile's own MaxDepth is at most the caller's. Programs leave what is deeper
// to the reference, which goes by the Config of its Reader or Writer.
type Call struct {
	*Profile
	// Settings are the caller's options, with the limits.
	Settings *config.Config
}

// ForEncoding returns the Call that encodes with the given options.
func (f Format) ForEncoding(opts ...config.Option) (Call, error) {
	return f.call(opts, (*config.Config).ForEncoding)
}

// ForDecoding returns the Call that decodes with the given options.
func (f Format) ForDecoding(opts ...config.Option) (Call, error) {
	return f.call(opts, (*config.Config).ForDecoding)
}

func (f Format) call(opts []config.Option, settle func(*config.Config)) (Call, error) {
	if _, only := config.FlagsOf(opts); only || f.f == nil {
		p, err := f.Profile(opts...)
		if err != nil {
			return Call{}, err
		}
		return Call{p, &p.Config}, nil
	}
	settings := f.SettingsOf(opts)
	settle(settings)
	shared := settings.ForPrograms()
	p, err := f.ProfileOf(&shared)
	if shared == *settings && err == nil {
		settings = &p.Config
	}
	return Call{p, settings}, err
}

// NewWriter is [Profile.NewWriter] under the caller's limits.
func (c Call) NewWriter() token.Writer {
	w := c.Profile.NewWriter()
	w.Out().Config = c.Settings
	return w
}

// NewReader is [Profile.NewReader] under the caller's limits.
func (c Call) NewReader() token.Reader {
	r := c.Profile.NewReader()
	r.In().Config = c.Settings
	return r
}

// Marshal is [Profile.Marshal] under the caller's limits.
func (c Call) Marshal(v any) ([]byte, error) {
	s := c.writeSession()
	s.box = v
	e, ref := c.Resolve(&s.box)
	if c.HasLimits() {
		e = c.Limited(e.Run)
	}
	return e.marshal(s, ref)
}

// Unmarshal is [Profile.Unmarshal] under the caller's limits.
func (c Call) Unmarshal(data []byte, v any) error {
	d, ref, err := c.Target(v)
	if err != nil {
		return c.Finish(err)
	}
	return d.UnmarshalUnder(c.Settings, data, ref)
}

// HasLimits reports whether the caller's limits differ from the profile's.
func (c Call) HasLimits() bool { return c.Settings != &c.Config }

// Limited returns a program that calls run, which is the Run of one of the profile's
// programs, under the caller's limits.
func (c Call) Limited(run func(token.Writer, Ref) error) *Encoder {
	return &Encoder{Program: Program{Profile: c.Profile}, Run: func(w token.Writer, v Ref) error {
		out := w.Out()
		out.Config = c.Settings
		err := run(w, v)
		out.Config = &c.Config
		return err
	}}
}
