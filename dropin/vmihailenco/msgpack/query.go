package msgpack

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/godwit-codec/godwit/dropin/vmihailenco/msgpack/msgpcode"
)

// Query returns the parts of the next value that a path leads to, as an interface holds
// them. The path has keys and indexes with dots between them, as in "users.0.name", and
// * for every element of an array. It may stop reading before the value's end.
func (d *Decoder) Query(query string) ([]any, error) {
	s := search{Decoder: d}
	if err := s.follow(query); err != nil {
		return nil, err
	}
	return s.found, nil
}

// A search is the state of one query.
type search struct {
	*Decoder
	found []any
	// spread says that later elements are wanted too, so a container must be read to its end.
	spread bool
}

func (s *search) follow(path string) error {
	step, rest, _ := strings.Cut(path, ".")
	if step == "" {
		x, err := s.core().Any()
		s.found = append(s.found, x)
		return err
	}
	switch c, err := s.PeekCode(); {
	case err != nil:
		return err
	case msgpcode.IsFixedMap(c), c == msgpcode.Map16, c == msgpcode.Map32:
		return s.inMap(step, rest)
	case msgpcode.IsFixedArray(c), c == msgpcode.Array16, c == msgpcode.Array32:
		return s.inArray(step, rest)
	default:
		return fmt.Errorf("msgpack: unsupported code=%x decoding key=%q", c, step)
	}
}

func (s *search) inMap(step, rest string) error {
	left, err := s.DecodeMapLen()
	for ; err == nil && left > 0; left-- {
		var key []byte
		key, err = s.core().Key()
		if err != nil {
			break
		}
		if string(key) == step {
			return s.enter(rest, 2*int64(left-1))
		}
		err = s.Skip()
	}
	return err
}

func (s *search) inArray(step, rest string) error {
	length, err := s.DecodeArrayLen()
	if err != nil {
		return err
	}
	if step == "*" {
		s.spread = true
		for i := 0; i < length && err == nil; i++ {
			err = s.follow(rest)
		}
		s.spread = false
		return err
	}
	index, err := strconv.Atoi(step)
	if err != nil {
		return err
	}
	if index < 0 || index >= length {
		return s.skip(int64(length))
	}
	if err := s.skip(int64(index)); err != nil {
		return err
	}
	return s.enter(rest, int64(length-index-1))
}

// enter follows path into the next value, after which its container has so many more.
func (s *search) enter(path string, more int64) error {
	if err := s.follow(path); err != nil || !s.spread {
		return err
	}
	return s.skip(more)
}

func (s *search) skip(values int64) (err error) {
	for ; values > 0 && err == nil; values-- {
		err = s.Skip()
	}
	return err
}
