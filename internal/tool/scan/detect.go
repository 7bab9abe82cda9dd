package scan

import (
	"bytes"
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
	".shada": msgpack.Format, ".jsonc": JSONC,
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
	if bytes.HasPrefix(sample, cborMarks[0]) {
		return []godwit.Format{cbor.Format}, false
	}
	b := tryBinary(sample)
	fitting := slices.Concat(b.likely, b.orderly)
	switch isKV := startsAsKV(sample); {
	case isKV && (len(fitting) == 0 || try(kv.Format, sample).reads): // Binc is often printable
		return append(b.likely, kv.Format), false
	case IsText(sample):
		return b.likely, len(b.likely) == 0
	case len(fitting) > 0:
		return fitting, false
	case len(b.furthest) > 0:
		return b.furthest, true
	}
	// Nearly any bytes are a run of small scalars in some format.
	return b.possible, len(b.possible) < 2
}

// binaryTrials sorts the binary formats by how they read a sample.
type binaryTrials struct {
	likely, orderly, possible []godwit.Format // these read all of it
	furthest                  []godwit.Format // these would be likely but for damage
}

// tryBinary reads sample in each binary format. An orderly reading counts only
// if it finds more text than any likely one does, over twice what a damaged one
// does, and at least half of what any other orderly one does.
func tryBinary(sample []byte) (b binaryTrials) {
	trials := make([]trial, len(binaryFormats))
	rivalWords, mostWords := -1, 0
	for i, f := range binaryFormats {
		t := try(f, sample)
		switch {
		case t.reads && t.likely:
			rivalWords = max(rivalWords, t.words)
		case t.likely && t.reached >= minReached:
			rivalWords = max(rivalWords, 2*t.words)
		case t.reads && t.orderly:
			mostWords = max(mostWords, t.words)
		}
		trials[i] = t
	}
	var record int64
	for i, f := range binaryFormats {
		switch t := trials[i]; {
		case t.reads && t.likely:
			b.likely = append(b.likely, f)
		case t.reads && t.orderly && t.words > rivalWords && 2*t.words >= mostWords:
			b.orderly = append(b.orderly, f)
		case t.reads:
			b.possible = append(b.possible, f)
		case !t.likely || t.reached < max(record, minReached):
		case t.reached > record:
			b.furthest, record = []godwit.Format{f}, t.reached
		default:
			b.furthest = append(b.furthest, f)
		}
	}
	return b
}

// Objection returns the error from reading sample in the format f, or nil.
func Objection(f godwit.Format, sample []byte) error { return try(f, sample).objection }

// IsText reports whether data is UTF-8 with no control characters but white space.
func IsText(data []byte) bool { return !bytes.ContainsFunc(data, isBinary) }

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

// startsAsKV reports whether the first line of sample is one of kv. Text may
// also go on, after a key, with a stray character that reading will point at.
func startsAsKV(sample []byte) bool {
	parses := func(line []byte) bool { return new(kvwire.Line).Parse(line, config.DefaultDepth) == nil }
	first, _, _ := bytes.Cut(trimStart(sample), []byte{'\n'})
	stray := bytes.IndexFunc(first, func(r rune) bool { return r < ' ' && r != '\t' || r == utf8.RuneError })
	return parses(first) || stray > 0 && bytes.IndexByte(first[:stray], ':') > 0 && parses(first[:stray]) && len(bytes.FieldsFunc(sample, isBinary)) <= 2
}

func trimStart(text []byte) []byte {
	return bytes.TrimLeft(bytes.TrimPrefix(text, []byte("\ufeff")), " \t\r\n")
}
