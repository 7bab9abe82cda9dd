package core

import "github.com/godwit-codec/godwit/internal/config"

// UnmarshalFirst decodes the value that data start with into what v points to, and
// returns the bytes after it.
func (c Call) UnmarshalFirst(data []byte, v any) (rest []byte, err error) {
	d, ref, err := c.Target(v)
	if err != nil {
		return nil, c.Finish(err)
	}
	return d.unmarshalFirst(c.Settings, data, ref)
}

// UnmarshalFirst is that method of a [Call] for the Handle's type.
func (h *Handle) UnmarshalFirst(data []byte, v Ref, isNil bool) (rest []byte, err error) {
	if isNil || h.decoding == nil {
		return nil, h.Misuse()
	}
	return DecoderOf(h.decoding).unmarshalFirst(h.settings, data, v)
}

func (d *Decoder) unmarshalFirst(settings *config.Config, data []byte, v Ref) (rest []byte, err error) {
	var end int
	if err := d.unmarshal(settings, data, v, &end); err != nil {
		return nil, err
	}
	return data[end:], nil
}
