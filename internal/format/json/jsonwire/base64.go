package jsonwire

import "encoding/base64"

// AppendBytes appends data in quotes, in standard base64 with padding.
func AppendBytes(b, data []byte) []byte {
	size := base64.StdEncoding.EncodedLen(len(data))
	b = append(reserve(b, size+len(`""`)), '"')
	text := b[len(b) : len(b)+size]
	groups := encodeGroups(text, data)
	base64.StdEncoding.Encode(text[4*groups:], data[3*groups:])
	return append(b[:len(b)+size], '"')
}

// DecodeBytes is base64.StdEncoding.Decode.
func DecodeBytes(data, text []byte) (int, error) {
	groups := decodeGroups(data, text)
	n, err := base64.StdEncoding.Decode(data[3*groups:], text[4*groups:])
	if at, corrupt := err.(base64.CorruptInputError); corrupt {
		err = at + base64.CorruptInputError(4*groups)
	}
	return 3*groups + n, err
}
