package json_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/codec"
	dropin "github.com/godwit-codec/godwit/dropin/json"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

// eachWayWithComments calls test with each function that decodes one value under AllowComments.
func eachWayWithComments(test func(way string, decode func(text string, v any) error), more ...godwit.Option) {
	for backEnd, choice := range map[string]godwit.Option{"engine": {}, "reference": testkit.Reference()} {
		opts := append([]godwit.Option{json.AllowComments(), choice}, more...)
		test(backEnd, func(text string, v any) error {
			data := []byte(text)
			err := godwit.Unmarshal(json.Format, data, v, opts...)
			if string(data) != text {
				panic("the input has changed: " + string(data))
			}
			return err
		})
		for name, wrap := range map[string]func(io.Reader) io.Reader{"stream": iotest.DataErrReader, "bytewise": iotest.OneByteReader} {
			test(backEnd+" "+name, func(text string, v any) error {
				d := godwit.NewDecoder(json.Format, wrap(strings.NewReader(text)), opts...)
				if err := d.Decode(v); err != nil {
					return err
				}
				if err := d.Decode(new(any)); err != io.EOF {
					return errors.Join(err, errors.New("more follows"))
				}
				return nil
			})
		}
	}
}

func TestCommentsAndTrailingCommasAreSpaces(t *testing.T) {
	for text, plain := range map[string]string{
		"// a\n1":                                `1`,
		"1// a":                                  `1`,
		"\ufeff/**/true/***/":                    `true`,
		"/*/ 1 */2":                              `2`,
		"[1,// a\r2,\r\n]":                       `[1,2]`,
		`[[],{},"",/* ] */]`:                     `[[],{},""]`,
		`{/*{*/"a"/*:*/:/*"*/1/*,*/,//}` + "\n}": `{"a":1}`,
		`["//","/*","\\"/*"*/,"\"//",",]"]`:      `["//","/*","\\","\"//",",]"]`,
		"[1 /* \xff\x00 */]":                     `[1]`,
		`"a"//"`:                                 `"a"`,
	} {
		var want any
		if err := json.Unmarshal([]byte(plain), &want); err != nil {
			t.Fatal(err)
		}
		eachWayWithComments(func(way string, decode func(string, any) error) {
			var got any
			if err := decode(text, &got); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %q gives %v, %v; want %v", way, text, got, err, want)
			}
		}, godwit.Strict())
	}
}

// wantPlace fails unless err is about the given offset of text, and has its line and column.
func wantPlace(t *testing.T, way, text string, offset int, err error) {
	t.Helper()
	before := strings.TrimPrefix(text[:offset], "\ufeff")
	line, column := 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	if e, ok := errors.AsType[*godwit.Error](err); !ok || e.Offset != int64(offset) || e.Line != line || e.Column != column {
		t.Errorf("%s: %.200q gives %v, want an error at line %d, column %d, offset %d", way, text, err, line, column, offset)
	}
}

func TestFaultsAmongCommentsHaveTheirPlaces(t *testing.T) {
	for marked, words := range map[string]string{ // the fault follows the bar
		"[|,]":                           "beginning of value",
		"[1,|,]":                         "beginning of value",
		`{|,}`:                           "object key",
		`{"a":|,}`:                       "beginning of value",
		"[1 |}":                          "after array element",
		"[1/**/|2]":                      "after array element",
		"[1,|/* é ]":                     "the comment has no end",
		"[] |/*/":                        "the comment has no end",
		"[1|/2]":                         "a comment starts with // or /*",
		"[|# no\n]":                      "a comment starts with // or /*",
		"[]|/":                           "a comment starts with // or /*",
		"[1],":                           "",
		"[1, // é|":                      "unexpected end",
		"/* é\nñ */[/*€*/1,/*😀*/|\"x\"]": "found string, want",
		"\ufeff/* é */ [1, // ü\n |x]":   "invalid character 'x'",
		"[|\"a\" /* é */]":               "found string, want",
	} {
		text, offset := strings.Replace(marked, "|", "", 1), strings.IndexByte(marked, '|')
		if offset < 0 {
			offset = len(text) - 1
		}
		eachWayWithComments(func(way string, decode func(string, any) error) {
			var err error
			if text[0] == '{' {
				err = decode(text, new(any))
			} else {
				err = decode(text, new([]int))
			}
			wantPlace(t, way, text, offset, err)
			if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "AllowComments") {
				t.Errorf("%s: %q gives %v, want %q", way, text, err, words)
			}
		})
	}
	if err := godwit.Unmarshal(json.Format, []byte("// all\n"), new(any), json.AllowComments()); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a comment alone gives %v", err)
	}
}

// commented returns random JSON as it is, and with comments and trailing commas.
func commented(dice *rand.Rand, depth int) (plain, with string) {
	gaps := []string{"", "", " ", "\n", "/**/", "/* é, \"\n]*/", "// ü \" ]\n", "//*\r\n", "/*//*/"}
	add := func(token string) {
		plain, with = plain+token, with+gaps[dice.IntN(len(gaps))]+token+gaps[dice.IntN(len(gaps))]
	}
	kind := dice.IntN(4)
	if depth == 0 || kind > 1 {
		scalars := []string{"1", "-2.5e3", "null", "true", `""`, `"/*"`, `"\\"`, `"é\"//,]"`}
		add(scalars[dice.IntN(len(scalars))])
		return plain, with
	}
	add("[{"[kind : kind+1])
	count := dice.IntN(4)
	for i := range count {
		if i > 0 {
			add(",")
		}
		if kind == 1 {
			add(`"k` + "abc"[i:i+1] + `"`)
			add(":")
		}
		p, w := commented(dice, depth-1)
		plain, with = plain+p, with+w
	}
	if count > 0 && dice.IntN(2) == 0 {
		with += ","
	}
	add("]}"[kind : kind+1])
	return plain, with
}

func TestRandomCommentsChangeNothing(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		plain, with := commented(dice, 4)
		var want any
		if err := json.Unmarshal([]byte(plain), &want); err != nil {
			t.Fatal(err)
		}
		damaged := []byte(with)
		damaged[dice.IntN(len(damaged))] = `/*",]}\ 1`[dice.IntN(9)]
		var first any
		firstErr := godwit.Unmarshal(json.Format, damaged, &first, json.AllowComments())
		eachWayWithComments(func(way string, decode func(string, any) error) {
			var got any
			var raw json.RawMessage
			var compacted bytes.Buffer
			err := errors.Join(decode(with, &got), decode(with, &raw))
			if err != nil || !reflect.DeepEqual(got, want) || json.Compact(&compacted, raw) != nil || compacted.String() != plain {
				t.Fatalf("%s: %q gives %v and %q, %v; want %s", way, with, got, raw, err, plain)
			}
			wantPlace(t, way, "["+with+"?", 1+len(with), decode("["+with+"?", new(any)))
			got = nil
			if err := decode(string(damaged), &got); (err == nil) != (firstErr == nil) || err == nil && !reflect.DeepEqual(got, first) {
				t.Fatalf("%s: %q gives %v, %v; want %v, %v", way, damaged, got, err, first, firstErr)
			}
		})
	}
}

// A checked value fails unless its method is given plain JSON.
type checked struct{}

func (*checked) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, new(any)) }

func TestHooksAndAliasesSeePlainJSON(t *testing.T) {
	type settings struct {
		Hook checked
		Raw  godwit.Raw
		Name string
	}
	c := godwit.MustFor[settings](json.Format, json.AllowComments(), godwit.ZeroCopy())
	var first, second settings
	err := errors.Join(
		c.Unmarshal([]byte(`{"Hook": [1,/**/], "Raw": [2,/**/], "Name": "one",}`), &first),
		c.Unmarshal([]byte(`{"Hook": [1,/**/], "Raw": [3,/**/], "Name": "two",}`), &second))
	if err != nil || string(first.Raw) != "[2     ]" || first.Name != "one" || second.Name != "two" {
		t.Errorf("got %+v and %+v, %v", first, second, err)
	}
}

func TestALongStreamWithCommentsKeepsItsPlaces(t *testing.T) {
	const count = 3000
	for _, gap := range []string{" ", "\n"} {
		text := "[" + strings.Repeat("/* é */ {\"a\": 1,},"+gap, count) + "/* ñ */ ?]"
		d := godwit.NewDecoder(json.Format, strings.NewReader(text), json.AllowComments())
		sum, last := 0, error(nil)
		for v, err := range godwit.DecodeSeq[struct{ A int }](d) {
			sum, last = sum+v.A, err
		}
		wantPlace(t, "elements", text, len(text)-2, last)
		if sum != count {
			t.Errorf("got %d elements, want %d", sum, count)
		}
	}
}

func TestTokensAmongComments(t *testing.T) {
	d := godwit.NewDecoder(json.Format, iotest.OneByteReader(strings.NewReader(`{/**/"a"/**/:[7/**/,/**/],}// end`)), json.AllowComments())
	_, err1 := d.BeginMap()
	key, err2 := d.ReadString()
	_, err3 := d.BeginArray()
	n, err4 := d.ReadInt()
	more := d.More()
	if err := errors.Join(err1, err2, err3, err4, d.EndArray(), d.EndMap()); err != nil || key != "a" || n != 7 || more || d.More() {
		t.Errorf("got %q, %d, %v, %v", key, n, more, err)
	}
}

func TestWhatFollowsAValueWithCommentsIsLeftAsItIs(t *testing.T) {
	const value, after = "/* é */ [1,]", "// [2,] \x00"
	source := io.MultiReader(strings.NewReader(value+after), iotest.ErrReader(errors.New("read beyond the value")))
	d := godwit.NewDecoder(json.Format, source, json.AllowComments())
	err := d.Decode(new([]int))
	if rest, _ := io.ReadAll(d.Buffered()); err != nil || string(rest) != after || d.InputOffset() != int64(len(value)) {
		t.Errorf("the Decoder has %q left at offset %d, %v", rest, d.InputOffset(), err)
	}
	if rest, err := godwit.UnmarshalFirst(json.Format, []byte(value+after), new([]int), json.AllowComments()); err != nil || string(rest) != after {
		t.Errorf("UnmarshalFirst leaves %q, %v", rest, err)
	}
	_, err = godwit.UnmarshalFirst(json.Format, []byte(value+after), new([]bool), json.AllowComments())
	wantPlace(t, "UnmarshalFirst", value, strings.IndexByte(value, '1'), err)
}

func TestAStreamThatStallsInACommentGoesOn(t *testing.T) {
	source := iotest.TimeoutReader(io.MultiReader(strings.NewReader("[1, /* a"), strings.NewReader("b */ ]")))
	d := godwit.NewDecoder(json.Format, source, json.AllowComments())
	var got []int
	if first, second := d.Decode(&got), d.Decode(&got); first != iotest.ErrTimeout || second != nil || len(got) != 1 {
		t.Errorf("got %v, and then %v, %v", first, got, second)
	}
}

// endlessSpaces is a reader that never ends.
type endlessSpaces struct{}

func (endlessSpaces) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte(" "), len(p))), nil
}

func TestCommentsKeepToTheLimits(t *testing.T) {
	for _, start := range []string{"/*", "//", "[1,", "[1, /*"} {
		d := godwit.NewDecoder(json.Format, io.MultiReader(strings.NewReader(start), endlessSpaces{}), json.AllowComments(), godwit.MaxValueSize(1<<16))
		if err := d.Decode(new(any)); !errors.Is(err, godwit.ErrLimit) {
			t.Errorf("%q and no end gives %v", start, err)
		}
	}
	long := []byte("1//" + strings.Repeat(".", 1<<16))
	if err := godwit.Unmarshal(json.Format, long, new(int), json.AllowComments(), godwit.MaxMemory(1<<10)); !errors.Is(err, godwit.ErrLimit) {
		t.Errorf("a copy beyond MaxMemory gives %v", err)
	}
}

func TestOnlyGodwitsOwnRefusalNamesTheOption(t *testing.T) {
	for _, text := range []string{"[1 // a\n]", "/**/1", "[1,]"} {
		data := []byte(text)
		for _, err := range []error{json.Unmarshal(data, new(any)), godwit.Unmarshal(json.Format, data, new(any))} {
			if !errors.Is(err, godwit.ErrSyntax) || !strings.Contains(err.Error(), "(see json.AllowComments)") {
				t.Errorf("%q gives %v", text, err)
			}
		}
		for _, err := range []error{dropin.Unmarshal(data, new(any)), codec.NewDecoderBytes(data, new(codec.JsonHandle)).Decode(new([]int))} {
			if err != nil && strings.Contains(err.Error(), "AllowComments") {
				t.Errorf("%q gives %v in a stand-in", text, err)
			}
		}
	}
}

func TestAValueIsFoundByItsPathAmongComments(t *testing.T) {
	const text = `{/* "b": [0, 0], */ "a": 1, "b": [2, /* é */ "x",], // }` + "\n}"
	if got, err := godwit.Get[int](json.Format, []byte(text), "b[0]", json.AllowComments()); err != nil || got != 2 {
		t.Errorf("got %d, %v", got, err)
	}
	if _, err := godwit.Get[int](json.Format, []byte(text), "b[2]", json.AllowComments()); !errors.Is(err, godwit.ErrNotFound) {
		t.Errorf("an element after the trailing comma gives %v", err)
	}
	_, err := godwit.Get[int](json.Format, []byte(text), "b[1]", json.AllowComments())
	wantPlace(t, "Get", text, strings.Index(text, `"x"`), err)
}
