package conformance_test

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/kv"
)

func TestAKeptStringRetainsAboutWhatItsMessageNeeded(t *testing.T) {
	measures(t)
	type message struct {
		ID    string
		Body  string
		Lines []string
	}
	const count, most = 2000, 64
	large := message{Lines: strings.Fields(strings.Repeat("a-line-of-text ", 60))}
	all.without(kv.Format).each(t, func(t *testing.T, s subject) {
		var stream []byte
		var inputs [][]byte
		for i := range count {
			m := message{ID: fmt.Sprintf("id-%07d", i), Body: strings.Repeat("x", 2000)}
			if i%10 == 0 { // which must not raise what the next one is given
				m = large
			}
			inputs, stream = append(inputs, s.encoded(t, &m)), append(stream, s.stream(t, &m)...)
		}
		d := s.decoder(bytes.NewReader(stream))
		for how, decode := range map[string]func(int, any) error{
			"Unmarshal": func(i int, v any) error { return s.unmarshal(inputs[i], v) },
			"Decode":    func(_ int, v any) error { return d.Decode(v) },
		} {
			kept := make([]string, count)
			for i := range kept {
				var m message
				must(t, decode(i, &m))
				kept[i] = m.ID
			}
			with := testkit.LiveHeap()
			clear(kept)
			if each := (with - testkit.LiveHeap()) / count; each > most {
				t.Errorf("%s: an ID of 10 bytes retains %d, want at most %d", how, each, most)
			}
			runtime.KeepAlive(kept)
		}
		runtime.KeepAlive([]any{inputs, d})
	})
}

// Lists of one string share the memory of their elements.
func TestAListOfOneStringIsItsOwn(t *testing.T) {
	all.each(t, func(t *testing.T, s subject) {
		data := s.encoded(t, map[string][]string{"a": {"1"}, "b": {"2"}, "c": {"3"}, "d": {"4", "5"}, "e": {""}})
		var first, second map[string][]string
		must(t, s.unmarshal(data, &first), s.unmarshal(data, &second))
		for key, list := range second {
			second[key] = append(list, "more")
		}
		for key, list := range first {
			expect(t, second[key], append(list[:len(list):len(list)], "more"))
		}
		expect(t, first, map[string][]string{"a": {"1"}, "b": {"2"}, "c": {"3"}, "d": {"4", "5"}, "e": {""}})
	})
}
