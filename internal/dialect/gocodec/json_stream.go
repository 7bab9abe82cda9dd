package gocodec

import (
	"io"

	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
)

// This file finds where a JSON value ends, so that a stream is asked for no more.

// Release also lets go of the room that a long string with escapes took.
func (r *jsonReader) Release() {
	r.Input.Release()
	r.Reset()
}

// Begin passes over whitespace, and returns io.EOF if nothing else is left.
func (r *jsonReader) Begin() error {
	for {
		r.Pos = jsonwire.SkipSpace(r.Buf, r.Pos)
		if r.Pos < len(r.Buf) {
			return nil
		}
		if r.Stream != nil {
			r.Release()
		}
		if err := r.Fill(1); err != nil {
			return err
		}
	}
}

// Load finds the end of the value by its brackets and quotes alone. A number
// needs the byte after it, too.
func (r *jsonReader) Load() error {
	first, err := r.Look(jsonwire.WantValue)
	if err != nil || r.Stream == nil {
		return err
	}
	depth, literal, quoted, escaped := 0, 0, false, false
	switch first {
	case 'n', 't':
		literal = len("null")
	case 'f':
		literal = len("false")
	}
	for i := r.Pos; ; i++ {
		if depth > 0 && !escaped && len(r.Buf)-i >= worthPassing {
			i = passInert(r.Buf, i, quoted)
		}
		if i == len(r.Buf) {
			due := depth + literal // closing brackets, or letters
			if last := r.Buf[i-1]; quoted || due == 0 || last == ':' || last == ',' {
				due++
			}
			if err := r.Fill(due); err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
		}
		switch c := r.Buf[i]; {
		case escaped:
			escaped = false
		case quoted:
			escaped, quoted = c == '\\', c != '"'
		case literal > 0:
			literal--
		case depth == 0 && i > r.Pos: // in a number
			if !isNumberByte(c) {
				return nil
			}
			continue
		case c == '"':
			quoted = true
		case c == '[', c == '{':
			depth++
		case c == ']', c == '}':
			depth--
		case depth == 0 && isNumberByte(c):
			continue
		}
		if depth <= 0 && !quoted && literal == 0 || depth > r.Config.MaxDepth {
			return nil
		}
	}
}

// worthPassing is the fewest bytes for which passInert is called. Exact reads bring fewer at a time.
const worthPassing = 8

// passInert returns the end of the bytes at data[i:], inside a container, that neither
// open nor close anything. It may stop sooner.
func passInert(data []byte, i int, quoted bool) int {
	if quoted {
		return jsonwire.ScanASCII(data, i)
	}
	for ; i < len(data) && !isBracket(data[i]); i++ {
		if data[i] != '"' {
			continue
		}
		end := jsonwire.ScanASCII(data, i+1)
		if end >= len(data) || data[end] != '"' {
			break
		}
		i = end
	}
	return i
}

func (r *jsonReader) Measure() int {
	start := jsonwire.SkipSpace(r.Buf, 0)
	end, problem := jsonwire.Skip(r.Buf, start, r.Config.MaxDepth)
	if problem != jsonwire.OK || r.Buf[start] == '-' || '0' <= r.Buf[start] && r.Buf[start] <= '9' {
		return 0
	}
	return end
}

func isNumberByte(c byte) bool {
	return '0' <= c && c <= '9' || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E'
}

// checkAlone refuses a next value that is a number and runs on, as 01 and 2024-01-05 do,
// which must not read as several values. It is for a value that no comma or bracket
// has to follow, and leaves any other fault to whoever reads the value.
func (r *jsonReader) checkAlone() error {
	first, err := r.Look(jsonwire.WantValue)
	if err != nil || !isNumberByte(first) {
		return err
	}
	if err := r.Load(); err != nil {
		return err
	}
	end, problem := jsonwire.Skip(r.Buf, r.Pos, 0)
	if problem == jsonwire.OK && end < len(r.Buf) && isNumberByte(r.Buf[end]) {
		return r.Fail(end, jsonwire.WantEnd)
	}
	return nil
}
