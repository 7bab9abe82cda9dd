package jsonwire

// Seeking passes over the items of one container without checking them. It knows only
// strings, in which a backslash hides the next byte, and the nesting of brackets, of which
// it does not tell the two kinds apart. Outside a string, where JSON has neither, a backslash
// and | count as closing brackets.
//
// It starts outside any string,
// among the container's own items. It stops, at the latest, at the bracket that ends the
// container, or else at the end of the input. A vector kernel does the work where the CPU
// has one, and otherwise its portable twin in this file.

// SeekComma returns the index of the container's nth comma from data[i:] on, n being at least 1.
func SeekComma(data []byte, i, n int) int { return seek(data, i, n, "") }

// SeekString returns the index of the opening quote of the container's next own string
// that may stand for name: it is name, or a start of name and then an escape. name is
// not empty, and needs no escape.
func SeekString(data []byte, i int, name string) int { return seek(data, i, 0, name) }

// seekPortable is SeekComma if commas is not 0, and otherwise SeekString.
func seekPortable(data []byte, i, commas int, name string) int {
	for depth := 0; ; i++ {
		if depth > 0 || commas == 0 {
			i = nextMark(data, i)
		}
		if i >= len(data) {
			return len(data)
		}
		switch data[i] {
		case '"':
			if depth == 0 && commas == 0 && maySpell(data[i+1:], name) {
				return i
			}
			i = closingQuote(data, i+1)
		case '[', '{':
			depth++
		case ']', '}', '\\', '|':
			if depth == 0 {
				return i
			}
			depth--
		case ',':
			if depth == 0 && commas > 0 {
				commas--
				if commas == 0 {
					return i
				}
			}
		}
	}
}

// equal sets the high bit of the first byte of w that is c. Borrows may also set those of later bytes.
func equal(w uint64, c byte) uint64 {
	w ^= uint64(c) * ones
	return (w - ones) &^ w & highs
}

// nextMark passes whole words of data[i:] as far as a quote, a backslash or a bracket. It
// may stop sooner.
func nextMark(data []byte, i int) int {
	for ; i+8 <= len(data); i += 8 {
		// Without bit 5 and the lowest three, both kinds of bracket and the backslash are X.
		w := load64(data, i)
		if m := equal(w, '"') | equal(w&^(0x27*ones), 'X'); m != 0 {
			return i + firstByte(m)
		}
	}
	return i
}

// closingQuote returns the index of the quote that ends the string that goes on at
// data[i:], or one that is at least len(data).
func closingQuote(data []byte, i int) int {
	for i < len(data) {
		if i+8 <= len(data) {
			w := load64(data, i)
			m := equal(w, '"') | equal(w, '\\')
			i += firstByte(m)
			if m == 0 {
				continue
			}
		}
		switch data[i] {
		case '"':
			return i
		case '\\':
			i++
		}
		i++
	}
	return i
}

// maySpell reports whether the string that goes on at text is name, or a start of name
// and then an escape.
func maySpell(text []byte, name string) bool {
	for k, c := range text {
		if k == len(name) {
			return c == '"'
		}
		if c != name[k] {
			return c == '\\'
		}
	}
	return false
}

// StringEnd returns the index after the string that goes on at data[i:], without checking
// it, or one beyond len(data).
func StringEnd(data []byte, i int) int { return closingQuote(data, i) + 1 }
