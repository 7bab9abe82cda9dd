package main

import (
	"io"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/json"
)

func init() {
	rows := eachBackEnd(func(f format, generated bool) race {
		whole := backEnd("Codec", generated, f.format, f.loses, nil)
		ours := streamLibrary(whole,
			func(w io.Writer) func(any) error { return godwit.NewEncoder(f.format, w).Encode },
			func(r io.Reader) func(any) error { return godwit.NewDecoder(f.format, r).Decode })
		return race{ours: ours, peers: []library{whole}}
	})
	whole := godwitJSON
	whole.name = "Marshal"
	rows = append(rows, race{name: "package-json", peers: []library{whole}, ours: streamLibrary(whole,
		func(w io.Writer) func(any) error { return json.NewEncoder(w).Encode },
		func(r io.Reader) func(any) error { return json.NewDecoder(r).Decode })})
	sweep{
		name: "streams", title: "A stream of messages through an Encoder and a Decoder, against Append and Unmarshal",
		workloads: messages, rows: rows, goal: goal{quarterMore, quarterMore}, inHouse: true, hurried: true,
	}.register()
}

// streamLibrary returns a library that works on the values of like, and keeps
// one stream open in each direction. Its decoder ignores what it is given, and
// takes the next value from an endless run of the subject's.
func streamLibrary(like library, encoder func(io.Writer) func(any) error, decoder func(io.Reader) func(any) error) library {
	like.name = "stream"
	like.bind = func(s *subject) (binding, error) {
		var out lastWrite
		var all []byte
		encode := encoder(&out)
		for _, v := range s.values {
			if err := encode(v); err != nil {
				return binding{}, err
			}
			all = append(all, out...)
		}
		decode := decoder(&loop{data: all})
		return binding{
			encode: func(i int) ([]byte, error) {
				err := encode(s.values[i])
				return out, err
			},
			decode: func([]byte) (any, error) {
				v := s.fresh()
				return v, decode(v)
			},
		}, nil
	}
	return like
}

// A loop reads its data over and over. Like a busy connection it fills the
// caller's buffer, wherever in a message that ends.
type loop struct {
	data []byte
	at   int
}

func (l *loop) Read(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		n := copy(rest, l.data[l.at:])
		rest, l.at = rest[n:], (l.at+n)%len(l.data)
	}
	return len(p), nil
}

// A lastWrite is a writer that does no work of its own, so that only the Encoder's
// is timed. What it was given is good until the Encoder's next call.
type lastWrite []byte

func (w *lastWrite) Write(p []byte) (int, error) {
	*w = p
	return len(p), nil
}
