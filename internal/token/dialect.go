package token

// A dialect may wrap a format's Reader and Writer, to convert and to write leaves as
// another library does. The reference then works through the wrapper, while the fast
// paths, which take only what both agree on, work on the format's own.

// A DialectReader is such a Reader. Any value may be a key, if it is read between
// BeginKey and EndKey. Key is for a key that names a field.
type DialectReader interface {
	Reader
	BeginKey()
	// EndKey returns err, the outcome of reading the key, or else its own.
	EndKey(err error) error
}

// A DialectWriter is such a Writer. Any value may be the key of entry i, if it is
// written between BeginKey and EndKey. Raw copies bytes that it has written before.
type DialectWriter interface {
	Writer
	BeginKey(i int)
	// EndKey returns err, the outcome of writing the key.
	EndKey(err error) error
}

// A FixedWriter is a DialectWriter that can write an integer as a lead byte and all of its bits.
type FixedWriter interface {
	Fixed(lead byte, x uint64, bits int) error
}

// ReaderOf returns the Reader through which the reference reads the input of r.
//
//go:noinline
func ReaderOf(r Reader) Reader {
	if d := r.In().Dialect; d != nil {
		return d
	}
	return r
}

// WriterOf returns the Writer through which the reference writes the output of w.
func WriterOf(w Writer) Writer {
	if d := w.Out().Dialect; d != nil {
		return d
	}
	return w
}

// ReadKey calls read, which consumes a value that is the key of an entry.
func ReadKey(r Reader, read func() error) error {
	d := r.In().Dialect
	if d == nil {
		return read()
	}
	d.BeginKey()
	return d.EndKey(read())
}

// WriteKey calls write, which appends a value that is the key of entry i.
func WriteKey(w Writer, i int, write func() error) error {
	d := w.Out().Dialect
	if d == nil {
		return write()
	}
	d.BeginKey(i)
	return d.EndKey(write())
}
