package scan

import (
	"bytes"
	"errors"
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/token"
)

// A trial is the outcome of reading a sample in one format.
type trial struct {
	reads  bool
	likely bool // it is one value, or only arrays, maps and tags with something in them
	// orderly says that it is a run of any values, with more order than bytes of
	// another format have: few of them are values by themselves, and either a
	// container holds text or the longer values start alike.
	orderly bool
	words   int   // how many strings are text
	reached int64 // the end of the last good item

	objection error // why it does not read
}

// errSampleEnds stands for the rest of an input.
var errSampleEnds = errors.New("the sample ends")

type sampleEnd struct{}

func (sampleEnd) Read([]byte) (int, error) { return 0, errSampleEnds }

// A tally counts the outermost values of a sample.
type tally struct {
	values  int
	scalars int // with empty containers
	loose   int // scalars of one byte
	repeats int // other values that start as an earlier one does
	started [256]bool
}

func (c *tally) add(it *Item) {
	c.values++
	isScalar := !it.Opens() || it.Kind != token.KindTag && it.Length == 0
	if isScalar {
		c.scalars++
	}
	switch {
	case len(it.Source) == 0: // a record of kv
	case isScalar && len(it.Source) == 1:
		c.loose++
	case c.started[it.Source[0]]:
		c.repeats++
	default:
		c.started[it.Source[0]] = true
	}
}

func try(f godwit.Format, sample []byte) (t trial) {
	source := io.Reader(bytes.NewReader(sample))
	if len(sample) >= SampleSize {
		source = io.MultiReader(source, sampleEnd{})
	}
	var c tally
	holdsText := false
	for s := New(f, source, config.ValidateUTF8); ; {
		it, err := s.Next()
		if err != nil {
			t.reads = err == io.EOF || err == errSampleEnds
			if !t.reads {
				t.objection = err
			}
			t.likely = c.values > 0 && c.scalars == 0 || c.values == 1 && err == io.EOF
			startAlike := c.repeats >= 2 && 2*c.repeats >= c.values-c.loose
			t.orderly = 2*int64(c.loose) < t.reached && 4*c.loose <= 3*c.values && (holdsText || startAlike)
			return t
		}
		t.reached = it.Offset + int64(len(it.Source))
		if it.Kind == token.KindString && len(it.Data) > 0 && IsText(it.Data) {
			t.words++
			holdsText = holdsText || it.Role != Outermost && it.Role != Content
		}
		if it.Role == Outermost && !it.End {
			c.add(it)
		}
	}
}
