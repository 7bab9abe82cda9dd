// Package jsontoken holds JSON's token [Writer] and [Reader], which define its
// bytes and its errors, and its hooks.
package jsontoken

import (
	"cmp"
	"io"

	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/token"
)

// A Reader is the [token.Reader] of JSON. On a stream it pulls brackets, commas
// and whitespace as it meets them, and anything else by loading a whole value.
type Reader struct {
	token.Input

	// No more is pulled from a stream for offsets in this range: the value
	// there is in the buffer, or as much of it as is well formed.
	loadedFrom, loadedTo int64

	unquoted     []byte // the last string that had escapes
	unquotedPaid int    // how much of that this value has been charged for

	// Wire is where the engine reads an extension's wire value, if that is a leaf.
	Wire Wire
}

// Reset forgets the last value.
func (r *Reader) Reset() {
	r.loadedFrom, r.loadedTo, r.Beyond = 0, 0, 0
	r.dropScratch()
}

// dropScratch lets go of the scratch that the next value is not to inherit.
func (r *Reader) dropScratch() {
	r.unquotedPaid = 0
	if cap(r.unquoted) > maxSpare {
		r.unquoted = nil
	}
}

// Begin passes over a leading byte order mark, and on a stream over the
// whitespace before the next value.
func (r *Reader) Begin() error {
	if comments := r.Config.JSON.Comments; comments != nil {
		if err := comments.(commentEraser).erase(r); err != nil {
			return err
		}
	}
	if r.Stream == nil {
		r.Pos = jsonwire.SkipBOM(r.Buf)
		return nil
	}
	r.dropScratch()
	for {
		r.Pos = jsonwire.SkipSpace(r.Buf, r.Pos)
		rest := r.Buf[r.Pos:]
		if r.Consumed() == 0 && jsonwire.SkipBOM(rest) > 0 {
			r.Pos += len(jsonwire.BOM)
			continue
		}
		partOfBOM := r.Consumed() == 0 && len(rest) < len(jsonwire.BOM) && string(rest) == jsonwire.BOM[:len(rest)]
		if len(rest) > 0 && !partOfBOM {
			return nil
		}
		r.Release() // whitespace between values is no part of either
		if err := r.Fill(1); err == io.EOF && len(rest) > 0 {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// End checks that only whitespace follows the value of a whole input.
func (r *Reader) End() error {
	if r.Stream == nil {
		r.Pos = jsonwire.SkipSpace(r.Buf, r.Pos)
		if r.Pos < len(r.Buf) {
			return r.Fail(r.Pos, jsonwire.WantEnd)
		}
	}
	return nil
}

// Fail returns the error for a fault at Buf[at].
func (r *Reader) Fail(at int, problem jsonwire.Fault) error {
	cause := fault.ErrSyntax
	switch {
	case problem == jsonwire.TooDeep:
		return r.TooDeep(at)
	case at >= len(r.Buf):
		cause = io.ErrUnexpectedEOF
	}
	text := jsonwire.Context{FromStart: r.Consumed() == int64(r.Pos), HasComments: r.Config.Has(config.AllowComments)}
	if r.Dialect == nil {
		text.CommentsOption = cmp.Or(r.Config.JSON.CommentsOption, "json.AllowComments")
	}
	return fault.New(cause, at, "%s", text.Explain(r.Buf, at, problem))
}

// loaded reports whether all that can be read of the value at Pos is in the buffer.
func (r *Reader) loaded() bool {
	return r.Stream == nil || r.loadedFrom <= r.Consumed() && r.Consumed() < r.loadedTo
}

// Buffer loads the next value. It leaves a fault in the value to whoever reads
// it, who knows the path.
func (r *Reader) Buffer() error {
	if r.loaded() {
		return nil
	}
	_, _, err := r.Load()
	return err
}

// Load checks the next value, pulling from the stream as far as it must, and
// returns what [jsonwire.Skip] would. It does not move Pos.
func (r *Reader) Load() (end int, problem jsonwire.Fault, err error) {
	var scanner jsonwire.Scanner
	for atEOF := r.loaded(); ; {
		end, problem = scanner.Scan(r.Buf[r.Pos:], r.Config.MaxDepth-r.Depth, atEOF)
		end += r.Pos
		if problem == jsonwire.OK || end < len(r.Buf) || atEOF {
			break
		}
		if err := r.Fill(1); err == io.EOF {
			atEOF = true
		} else if err != nil {
			return 0, jsonwire.OK, err
		}
	}
	if !r.loaded() {
		r.loadedFrom, r.loadedTo, r.Beyond = r.Consumed(), r.Stream.Base+int64(end), len(r.Buf)-end
		if problem != jsonwire.OK {
			r.loadedTo++
		}
	}
	return end, problem, nil
}

// Look moves Pos over whitespace and returns the byte there. At the end of the
// input it fails with the given fault.
func (r *Reader) Look(want jsonwire.Fault) (byte, error) {
	for {
		r.Pos = jsonwire.SkipSpace(r.Buf, r.Pos)
		if r.Pos < len(r.Buf) {
			return r.Buf[r.Pos], nil
		}
		if r.loaded() {
			return 0, r.Fail(r.Pos, want)
		}
		if err := r.Fill(1); err == io.EOF {
			return 0, r.Fail(r.Pos, want)
		} else if err != nil {
			return 0, err
		}
	}
}

// Peek returns the kind of the next value. -0 is a float, so that its sign lasts.
func (r *Reader) Peek() (token.Kind, error) {
	kind, end, err := r.peek()
	if kind != token.KindFloat {
		return kind, err
	}
	if v, _, ok := jsonwire.ParseInt(r.Buf, r.Pos); ok && (v != 0 || r.Buf[r.Pos] != '-') {
		return token.KindInt, nil
	} else if _, _, ok := jsonwire.ParseUint(r.Buf, r.Pos); ok {
		return token.KindUint, nil
	} else if number := r.Buf[r.Pos:end]; len(number) > len("-0") && isInteger(number) {
		return token.KindBigInt, nil
	}
	return kind, nil
}

// peek is Peek with KindFloat for any number. It also returns the end of a
// number or a literal, having checked it.
func (r *Reader) peek() (kind token.Kind, end int, err error) {
	c, err := r.Look(jsonwire.WantValue)
	switch {
	case err != nil:
		return token.KindInvalid, 0, err
	case c == '[':
		return token.KindArray, 0, nil
	case c == '{':
		return token.KindMap, 0, nil
	case c == '"':
		return token.KindString, 0, nil
	case c == 'n':
		kind = token.KindNil
	case c == 't', c == 'f':
		kind = token.KindBool
	default:
		kind = token.KindFloat
	}
	end, err = r.valueEnd()
	if err != nil {
		return token.KindInvalid, 0, err
	}
	return kind, end, nil
}

// valueEnd checks the value at Pos and returns where it ends.
func (r *Reader) valueEnd() (int, error) {
	end, problem, err := r.Load()
	if problem != jsonwire.OK {
		err = r.Fail(end, problem)
	}
	return end, err
}

// Skip consumes a value.
func (r *Reader) Skip() error {
	_, err := r.Raw()
	return err
}

// Raw consumes a value and returns its text.
func (r *Reader) Raw() ([]byte, error) {
	if _, err := r.Look(jsonwire.WantValue); err != nil {
		return nil, err
	}
	end, err := r.valueEnd()
	if err == nil {
		err = r.CheckStrings(r.Pos, end)
	}
	if err != nil {
		return nil, err
	}
	view := r.Buf[r.Pos:end:end]
	r.Pos = end
	return view, nil
}

// CheckStrings applies ValidateUTF8 to the value in Buf[start:end], which is not being decoded.
func (r *Reader) CheckStrings(start, end int) error {
	if r.Config.Has(config.ValidateUTF8) {
		if at := jsonwire.IndexReplaced(r.Buf[start:end]); at >= 0 {
			return invalidText(start + at)
		}
	}
	return nil
}

func invalidText(at int) error {
	return fault.New(fault.ErrSyntax, at, "the string holds invalid UTF-8 or an unpaired surrogate")
}

// BeginArray consumes an opening bracket.
func (r *Reader) BeginArray() (int, error) { return r.begin(token.KindArray, "array") }

// BeginMap consumes an opening brace.
func (r *Reader) BeginMap() (int, error) { return r.begin(token.KindMap, "object") }

func (r *Reader) begin(kind token.Kind, want string) (int, error) {
	if _, err := r.expect(kind, want); err != nil {
		return 0, err
	}
	r.Pos++
	return token.Uncounted, nil
}

// NextElement consumes the comma before element i, or the closing bracket.
func (r *Reader) NextElement(_, i int) (bool, error) {
	return r.next(i, ']', jsonwire.WantValue, jsonwire.WantNextElement)
}

// NextEntry consumes the comma before member i, or the closing brace.
func (r *Reader) NextEntry(_, i int) (bool, error) {
	return r.next(i, '}', jsonwire.WantKey, jsonwire.WantNextMember)
}

// next consumes nothing but whitespace unless it succeeds, so that it can be
// called again after a stream has stalled.
func (r *Reader) next(i int, closer byte, wantItem, wantComma jsonwire.Fault) (bool, error) {
	if i == 0 {
		wantComma = wantItem
	}
	c, err := r.Look(wantComma)
	switch {
	case err != nil:
		return false, err
	case c == closer:
		r.Pos++
		return false, nil
	case i == 0:
		return true, nil
	case c != ',':
		return false, r.Fail(r.Pos, wantComma)
	}
	comma := r.Pos
	r.Pos++
	_, err = r.Look(wantItem)
	if err != nil {
		r.Pos = comma
	}
	return err == nil, err
}

// Key consumes a key and its colon.
func (r *Reader) Key() ([]byte, error) {
	c, err := r.Look(jsonwire.WantKey)
	if err != nil {
		return nil, err
	}
	if c != '"' {
		return nil, r.Fail(r.Pos, jsonwire.WantKey)
	}
	start := r.Pos
	view, _, err := r.text()
	if err == nil {
		c, err = r.Look(jsonwire.WantColon)
	}
	if err == nil && c != ':' {
		err = r.Fail(r.Pos, jsonwire.WantColon)
	}
	if err != nil {
		r.Pos = start
		return nil, err
	}
	r.Pos++
	return view, nil
}

// expect checks that the next value is of a kind that peek gives, and returns
// the end that peek does.
func (r *Reader) expect(want token.Kind, name string) (int, error) {
	kind, end, err := r.peek()
	if err == nil && kind != want {
		err = r.mismatch(kind, name)
	}
	return end, err
}

func (r *Reader) mismatch(found token.Kind, want string) error {
	return token.Refuse(r, fault.Mismatch(r.Pos, kindName(found), want))
}

// kindName returns JSON's own word for a kind.
func kindName(kind token.Kind) string {
	switch kind {
	case token.KindNil:
		return "null"
	case token.KindFloat:
		return "number"
	case token.KindMap:
		return "object"
	}
	return kind.String()
}
