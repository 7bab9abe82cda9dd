package main

import "github.com/godwit-codec/godwit/bench/workload"

// A library is one way to serialize: a package, a format and a set-up.
type library struct {
	name    string
	bind    func(*subject) (binding, error)
	loses   workload.Loss           // what the check of its results excuses
	variant func(*subject) *subject // if set, gives what it works on in a subject's place
}

func (l library) String() string { return l.name }

// A binding is a library set up for one subject. It need not be safe for
// concurrent use.
type binding struct {
	encode func(i int) ([]byte, error)    // writes value i; the result is good until the next call
	decode func(data []byte) (any, error) // returns a pointer to a fresh value
}

// A buffer is an empty slice for an encoder to append to, again and again. It
// starts as nil, as a user's does, unless a table has a reason of its own.
type buffer []byte

// keep passes an encoder's results on, and adopts its memory if that is larger.
func (b *buffer) keep(out []byte, err error) ([]byte, error) {
	if cap(out) > cap(*b) {
		*b = out[:0]
	}
	return out, err
}

// plainLibrary returns a library that is used through a pair of functions like
// encoding/json's.
func plainLibrary(name string, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error, loses workload.Loss) library {
	return library{name: name, loses: loses, bind: func(s *subject) (binding, error) {
		return binding{
			encode: func(i int) ([]byte, error) { return marshal(s.values[i]) },
			decode: func(data []byte) (any, error) {
				v := s.fresh()
				return v, unmarshal(data, v)
			},
		}, nil
	}}
}
