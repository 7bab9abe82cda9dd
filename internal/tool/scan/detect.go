package scan

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/binc"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/kv/kvwire"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/json"
	"github.com/godwit-codec/godwit/kv"
	"github.com/godwit-codec/godwit/msgpack"
	"github.com/godwit-codec/godwit/simple"
)

var binaryFormats = []godwit.Format{cbor.Format, msgpack.Format, binc.Format, simple.Format}

// Formats are the self-describing formats.
var Formats = slices.Concat([]godwit.Format{json.Format}, binaryFormats, []godwit.Format{kv.Format})

// otherExtensions are those that are not a format's name.
var otherExtensions = map[string]godwit.Format{
	".jsonl": json.Format, ".ndjson": json.Format, ".mpk": msgpack.Format, ".msgp": msgpack.Format,
}

// ByExtension returns the format that a file's name stands for.
func ByExtension(name string) (godwit.Format, bool) {
	extension := strings.ToLower(filepath.Ext(name))
	for _, f := range Formats {
		if extension == "."+f.String() {
			return f, true
		}
	}
	f, ok := otherExtensions[extension]
	return f, ok
}

// SampleSize is how much of an input [ByContent] wants.
const SampleSize = 64 << 10

// ByContent returns the formats that an input may be in, going by its first
// bytes, which are all of it if there are fewer than [SampleSize]. Only a single
// result is an answer. If no format reads the sample, damaged is set, and the
// results are those that get furthest.
func ByContent(sample []byte) (formats []godwit.Format, damaged bool) {
	if isJSON(sample) {
		return []godwit.Format{json.Format}, false
	}
	if bytes.HasPrefix(sample, []byte("\xd9\xd9\xf7")) { // CBOR's tag for saying so
		return []godwit.Format{cbor.Format}, false
	}
	var likely, possible, furthest []godwit.Format
	var record int64
	for _, f := range binaryFormats {
		switch t := try(f, sample); {
		case t.reads && t.likely:
			likely = append(likely, f)
		case t.reads:
			possible = append(possible, f)
		case !t.likely || t.reached < max(record, minReached):
		case t.reached > record:
			furthest, record = []godwit.Format{f}, t.reached
		default:
			furthest = append(furthest, f)
		}
	}
	switch isKV := startsAsKV(sample); {
	case isKV && (len(likely) == 0 || try(kv.Format, sample).reads): // Binc is often printable
		return append(likely, kv.Format), false
	case len(likely) > 0:
		return likely, false
	case !bytes.ContainsFunc(sample, isBinary):
		return nil, true
	case len(furthest) > 0:
		return furthest, true
	}
	// Nearly any bytes are a run of small scalars in some format.
	return possible, len(possible) < 2
}

func isBinary(r rune) bool { return r == utf8.RuneError || r < ' ' && !unicode.IsSpace(r) }

// minReached is how many bytes of damaged input a format must read to be suggested.
const minReached = 4

// isJSON reports whether sample is JSON, or starts as JSON does. That comes
// first, since any ASCII is also a run of integers in MessagePack.
func isJSON(sample []byte) bool {
	if text := trimStart(sample); len(text) > 0 && (text[0] == '{' || text[0] == '[') {
		// In CBOR these lead a length of eight bytes, of which the first is zero.
		return len(text) == 1 || text[1] != 0
	}
	return try(json.Format, sample).reads
}

// startsAsKV reports whether the first line of sample is one of kv.
func startsAsKV(sample []byte) bool {
	first, _, _ := bytes.Cut(trimStart(sample), []byte{'\n'})
	return new(kvwire.Line).Parse(first, config.DefaultDepth) == nil
}

func trimStart(text []byte) []byte {
	return bytes.TrimLeft(bytes.TrimPrefix(text, []byte("\ufeff")), " \t\r\n")
}

// A trial is the outcome of reading a sample in one format.
type trial struct {
	reads   bool
	likely  bool  // it is one value, or only arrays, maps and tags with something in them
	reached int64 // the end of the last good item
}

// errSampleEnds stands for the rest of an input.
var errSampleEnds = errors.New("the sample ends")

type sampleEnd struct{}

func (sampleEnd) Read([]byte) (int, error) { return 0, errSampleEnds }

func try(f godwit.Format, sample []byte) (t trial) {
	source := io.Reader(bytes.NewReader(sample))
	if len(sample) >= SampleSize {
		source = io.MultiReader(source, sampleEnd{})
	}
	values, scalars := 0, 0
	for s := New(f, source, config.ValidateUTF8); ; {
		it, err := s.Next()
		if err != nil {
			t.reads = err == io.EOF || err == errSampleEnds
			t.likely = values > 0 && scalars == 0 || values == 1 && err == io.EOF
			return t
		}
		t.reached = it.Offset + int64(len(it.Source))
		if it.Role == Outermost && !it.End {
			values++
			if !it.Opens() || it.Kind != token.KindTag && it.Length == 0 {
				scalars++
			}
		}
	}
}
