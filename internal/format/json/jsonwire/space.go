package jsonwire

// IsSpace reports whether c is whitespace in JSON.
func IsSpace(c byte) bool { return c <= ' ' && uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\r')>>(c&63)&1 != 0 }

// SkipSpace returns the index of the first byte of data[i:] that is not
// whitespace, or len(data).
func SkipSpace(data []byte, i int) int {
	if i < len(data) && data[i] > ' ' {
		return i
	}
	return skipSpaceRun(data, i)
}

// Inlining skipSpaceRun would make SkipSpace too large to inline.
//
//go:noinline
func skipSpaceRun(data []byte, i int) int {
	for uint(i) < uint(len(data)) && IsSpace(data[i]) {
		if data[i] != '\t' || i+8 > len(data) {
			i = SkipIndent(data, i+1)
		} else {
			i += firstByte(load64(data, i) ^ '\t'*ones)
		}
	}
	return i
}

// SkipIndent passes over spaces, such as follow a line break, a word at a time
// and without a call. It may leave some in the input's last seven bytes.
func SkipIndent(data []byte, i int) int {
	for ; i+8 <= len(data); i += 8 {
		if other := load64(data, i) ^ spaces; other != 0 {
			return i + firstByte(other)
		}
	}
	return i
}

// BOM is the UTF-8 byte order mark, which some editors put before a document.
const BOM = "\xef\xbb\xbf"

// SkipBOM returns the index after a leading byte order mark, or 0.
func SkipBOM(data []byte) int {
	if len(data) >= len(BOM) && string(data[:len(BOM)]) == BOM {
		return len(BOM)
	}
	return 0
}

// IsNull reports whether data[i:] starts with null.
func IsNull(data []byte, i int) bool { return i+4 <= len(data) && string(data[i:i+4]) == "null" }

// IsTrue reports whether data[i:] starts with true.
func IsTrue(data []byte, i int) bool { return i+4 <= len(data) && string(data[i:i+4]) == "true" }

// IsFalse reports whether data[i:] starts with false.
func IsFalse(data []byte, i int) bool { return i+5 <= len(data) && string(data[i:i+5]) == "false" }

// EndsItem reports whether the item of a container may end before data[i].
func EndsItem(data []byte, i int) bool {
	return uint(i) < uint(len(data)) && (data[i] == ',' || data[i]|0x20 == '}' || IsSpace(data[i]))
}
