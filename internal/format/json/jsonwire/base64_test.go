package jsonwire

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"testing"
)

func checkDecodeBytes(t *testing.T, got, text []byte) {
	want := make([]byte, len(got))
	n, err := DecodeBytes(got, text)
	wantN, wantErr := base64.StdEncoding.Decode(want, text)
	if err != wantErr || err == nil && !bytes.Equal(got[:n], want[:wantN]) {
		t.Fatalf("DecodeBytes(%q) = %x, %v; want %x, %v", text, got[:n], err, want[:wantN], wantErr)
	}
}

func TestBase64MatchesPackageBase64(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for length := range 300 {
		data := make([]byte, length)
		_, _ = random.Read(data)
		text := base64.StdEncoding.AppendEncode(nil, data)
		if got := AppendBytes([]byte("x"), data); string(got) != `x"`+string(text)+`"` {
			t.Fatalf("AppendBytes(%x) = %s", data, got)
		}
		room := make([]byte, len(text)/4*3)
		checkDecodeBytes(t, room, text)
		for c := 0; c < 256 && length > 0; c++ {
			text[length] = byte(c)
			checkDecodeBytes(t, room, text)
		}
	}
}
