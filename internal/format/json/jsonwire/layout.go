package jsonwire

// AppendCompact appends src, which must be valid JSON, without its whitespace.
func AppendCompact(b, src []byte) []byte {
	start := 0
	for i := 0; i < len(src); {
		switch c := src[i]; {
		case c == '"':
			i, _, _ = skipString(src, i+1)
		case c <= ' ':
			b = append(b, src[start:i]...)
			i = SkipSpace(src, i+1)
			start = i
		default:
			i++
		}
	}
	return append(b, src[start:]...)
}

// AppendIndent appends src, which must be valid JSON, with each element and
// member on a line of its own. Every line but the first starts with prefix and
// one indent for each level. Whitespace after the value is kept.
func AppendIndent(b, src []byte, prefix, indent string) []byte {
	b = reserve(b, len(src)+len(src)/2)
	line := append(append(make([]byte, 0, 128), '\n'), prefix...)
	end := len(src)
	for end > 0 && IsSpace(src[end-1]) {
		end--
	}
	for i := SkipSpace(src, 0); i < end; {
		c, next := src[i], i+1
		switch c {
		case '{', '[':
			// In ASCII each closer is two after its opener.
			next = SkipSpace(src, next)
			if next < end && src[next] == c+2 {
				b = append(b, c, c+2)
				next++
				break
			}
			line = append(line, indent...)
			b = append(append(b, c), line...)
		case '}', ']':
			line = line[:len(line)-len(indent)]
			b = append(append(b, line...), c)
		case ',':
			b = append(append(b, c), line...)
		case ':':
			b = append(b, ':', ' ')
		case '"':
			next, _, _ = skipString(src, next)
			b = append(b, src[i:next]...)
		default:
			for next < end && src[next] > ' ' && src[next] != ',' && src[next]|0x20 != '}' {
				next++
			}
			b = append(b, src[i:next]...)
		}
		i = SkipSpace(src, next)
	}
	return append(b, src[end:]...)
}

// AppendHTMLEscaped appends src with <, >, &, U+2028 and U+2029 as \u escapes.
func AppendHTMLEscaped(b, src []byte) []byte {
	for {
		i, r := IndexHTML(src)
		if i < 0 {
			return append(b, src...)
		}
		b = appendHexEscape(append(b, src[:i]...), r)
		src = src[i+len(string(r)):]
	}
}

// IndexHTML returns the first character of src that [AppendHTMLEscaped] would
// change, and its index, or -1.
func IndexHTML(src []byte) (int, rune) {
	for i, c := range src {
		switch {
		case c == '<' || c == '>' || c == '&':
			return i, rune(c)
		case c == 0xe2 && i+2 < len(src) && src[i+1] == 0x80 && src[i+2]|1 == 0xa9:
			return i, '\u2028' + rune(src[i+2]&1)
		}
	}
	return -1, 0
}
