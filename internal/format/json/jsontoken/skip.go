//go:build !godwit.safe

package jsontoken

import (
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/walk"
)

// TrySkip is the shortcut for [walk.Skip] and the value at i, after any whitespace. It
// checks grammar, text and keys in one pass, and returns the value's end. For a value
// that is unusual or has a fault it returns 0, and has charged nothing.
func (r *Reader) TrySkip(i int) int {
	const deepest = 100 // which bounds the stack
	s := skipper{Reader: r, tracks: r.Config.Has(config.RejectDuplicateKeys)}
	levels := min(r.Config.MaxDepth-r.Depth, deepest)
	i = jsonwire.SkipSpace(r.Buf, i)
	if uint(i) < uint(len(r.Buf)) && r.Buf[i]|0x20 == '{' && !s.tracks {
		if end := jsonwire.SkipSoundContainer(r.Buf, i, levels); end > 0 {
			return end
		}
	}
	end := s.value(r.Buf, i, levels)
	if end == 0 || s.cost > 0 && !r.Spend(s.cost) {
		return 0
	}
	return end
}

// A skipper's methods return the end of what they pass, or 0. levels is how many
// containers may still nest.
type skipper struct {
	*Reader
	tracks bool  // duplicate keys are refused
	cost   int64 // of the keys so far, if so
}

func (s *skipper) value(data []byte, i, levels int) int {
	i = jsonwire.SkipSpace(data, i)
	if i >= len(data) {
		return 0
	}
	switch c := data[i]; {
	case c == '"':
		end := jsonwire.ScanASCII(data, i+1)
		if end < len(data) && data[end] == '"' {
			return end + 1
		}
		return jsonwire.SkipSoundString(data, end)
	case c <= '9':
		if end, problem := jsonwire.SkipNumber(data, i); problem == jsonwire.OK {
			return end
		}
	case c == '{' && levels > 0:
		base := len(s.Scratch.Keys)
		end := s.object(data, i, levels-1, base)
		if s.tracks {
			s.PopKeys(base)
		}
		return end
	case c == '[' && levels > 0:
		return s.array(data, i, levels-1)
	case jsonwire.IsNull(data, i), jsonwire.IsTrue(data, i):
		return i + len("null")
	case jsonwire.IsFalse(data, i):
		return i + len("false")
	}
	return 0
}

func (s *skipper) array(data []byte, i, levels int) int {
	i, g := Open(data, i, ']')
	for g == GapItem {
		i = s.value(data, i, levels)
		switch {
		case i == 0:
			return 0
		case TightComma(data, i):
			i++
		default:
			i, g = Advance(data, i, ']')
		}
	}
	if g == GapFault {
		return 0
	}
	return i
}

func (s *skipper) object(data []byte, i, levels, base int) int {
	var keys KeySet
	i, g := Open(data, i, '}')
	for g == GapItem {
		key, next := s.PlainKey(i)
		if next == 0 {
			return 0
		}
		if s.tracks {
			s.cost += int64(len(key)) + walk.SkippedKeyCost(len(s.Scratch.Keys)-base)
			if s.cost > s.Budget || !s.PushKey(&keys, base, mem.AsString(key)) {
				return 0
			}
		}
		i = s.value(data, AfterSpace(data, next), levels)
		switch {
		case i == 0:
			return 0
		case TightComma(data, i):
			i++
		default:
			i, g = Advance(data, i, '}')
		}
	}
	if g == GapFault {
		return 0
	}
	return i
}
