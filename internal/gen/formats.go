package gen

import (
	"fmt"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/codec"
	"github.com/godwit-codec/godwit/compact"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/dialect/gocodec"
	"github.com/godwit-codec/godwit/internal/gen/job"
	"github.com/godwit-codec/godwit/internal/gen/shape/jsonshape"
	"github.com/godwit-codec/godwit/internal/gen/shape/taggedshape"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

var formats = []godwit.Format{json.Format, cbor.Format, msgpack.Format, binc.Format, simple.Format, compact.Format, kv.Format}

// newUnit returns an empty unit for the format of the given name.
func newUnit(f *file, name string, r *job.Request) (u *unit, err error) {
	u = &unit{file: f, name: name}
	u.encoding, u.decoding, err = profiles(name, r)
	if err != nil {
		return nil, err
	}
	switch name {
	case "json":
		u.useJSON(jsonshape.Of(u.encoding), jsonshape.Of(u.decoding))
	case "compact":
		u.useCompact()
	case "kv":
		u.useKV()
	default:
		u.useTagged(taggedshape.Of(u.encoding), taggedshape.Of(u.decoding))
	}
	return u, nil
}

// profiles returns the profiles that the program is expected to use.
func profiles(name string, r *job.Request) (encoding, decoding *core.Profile, err error) {
	var opts []config.Option
	if r.TagKeys != nil {
		opts = append(opts, config.Option(godwit.TagKeys(r.TagKeys...)))
	}
	if r.StructAsArray {
		opts = append(opts, config.Set(config.StructAsArray))
	}
	if r.OmitEmpty {
		opts = append(opts, config.Set(config.OmitEmpty))
	}
	if r.FieldNames != 0 {
		opts = append(opts, config.Option(godwit.FieldNames(godwit.NameStyle(r.FieldNames))))
	}
	for _, f := range gocodec.Formats {
		if r.Compat && f.String() == name {
			o := gocodec.Options{Library: gocodec.NewLibrary[codec.Raw, codec.RawExt, codec.Selfer](), Format: f}
			return o.Profile(false, opts...), o.Profile(true, opts...), nil
		}
	}
	for _, f := range formats {
		if !r.Compat && f.String() == name {
			p, err := core.Format(f).Profile(opts...)
			return p, p, err
		}
	}
	return nil, nil, fmt.Errorf("there is no format %q", name)
}
