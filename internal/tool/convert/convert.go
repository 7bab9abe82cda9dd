// Package convert copies a stream from one self-describing format to another,
// item by item. docs/commands.md has the rules for what a target cannot hold.
package convert

import (
	"bytes"
	"errors"
	"io"
	"time"
	"unicode/utf8"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	"github.com/godwit-codec/godwit/internal/config"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/fault"
	"github.com/godwit-codec/godwit/internal/format/json/jsonwire"
	"github.com/godwit-codec/godwit/internal/format/kv/kvtoken"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/token"
	"github.com/godwit-codec/godwit/internal/tool/scan"
	"github.com/godwit-codec/godwit/json"
)

// A Job says what to convert.
type Job struct {
	From, To godwit.Format
	// Indent lays JSON out on many lines.
	Indent bool
	// Lossy replaces what the target cannot hold, instead of refusing it.
	Lossy bool
	// Query, if set, picks the parts of the input that are converted.
	Query *scan.Query
}

// A converter is a Job that is running.
type converter struct {
	Job
	traits *plan.Traits // of the target
	w      token.Writer
	out    *token.Output
	spool  spool
	open   []container
	text   []byte // scratch
}

// A container is an array, a map or a tag that is open in the target.
type container struct {
	length int
	head   int64 // where its head belongs in the output, if that awaits the length; else -1
}

// Run converts all of source. Each value reaches sink once it is complete, and
// a large one sooner.
func (j Job) Run(sink io.Writer, source io.Reader) error {
	settings := config.Default()
	config.Option(json.NoHTMLEscape()).Apply(&settings)
	if j.Indent {
		config.Option(json.Indented("", "  ")).Apply(&settings)
	}
	p, err := core.Format(j.To).ProfileOf(&settings)
	if err != nil {
		return err
	}
	c := &converter{Job: j, traits: &p.Driver.Traits, w: p.NewWriter(), spool: spool{sink: sink}}
	defer c.spool.close()
	c.out = c.w.Out()
	c.out.Sink = &c.spool

	var flags config.Flags
	if j.From == json.Format && !j.Lossy {
		flags = config.ValidateUTF8 // or bad bytes would become U+FFFD unseen
	}
	s := scan.New(j.From, source, flags)
	if j.Query != nil {
		s.Select(j.Query)
	}
	for {
		it, err := s.Next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if err := c.write(it); err != nil {
			return s.Refuse(err, c.traits.Name)
		}
		if err := c.passOn(); err != nil {
			return err
		}
	}
}

// passOn hands the output to the spool if the value is complete or large.
func (c *converter) passOn() error {
	if len(c.open) > 0 && len(c.out.Buf) < spillSize {
		return nil
	}
	if err := c.out.Flush(); err != nil {
		return err
	}
	return c.spool.drain()
}

func (c *converter) write(it *scan.Item) (err error) {
	switch {
	case it.End:
		err = c.end(it)
	case it.Role == scan.Key && c.traits.Text:
		return c.writeTextKey(it)
	case it.Role == scan.Outermost:
		c.w.Begin()
	case it.Role == scan.Element:
		err = c.w.Element(it.Index)
	}
	switch {
	case err != nil, it.End:
	case it.Opens():
		err = c.begin(it)
	default:
		err = c.writeScalar(it)
	}
	if err == nil && len(c.open) == 0 {
		err = c.w.End()
	}
	return err
}

func (c *converter) begin(it *scan.Item) (err error) {
	opened := container{length: it.Length, head: -1}
	switch {
	case it.Kind == token.KindTag && c.traits.HasTags:
		err = token.Marks(c.w).Tag(it.Uint)
	case it.Kind == token.KindTag:
		err = c.lose("drops the tag", "the format has no tags, so cannot hold tag %d", it.Uint)
	case it.Length == token.Uncounted && !c.traits.Text:
		opened.head = c.out.Written + int64(len(c.out.Buf))
		c.spool.waiting++
	default:
		err = c.writeHead(it.Kind, it.Length)
	}
	c.open = append(c.open, opened)
	return err
}

func (c *converter) writeHead(kind token.Kind, length int) error {
	if kind == token.KindMap {
		return c.w.BeginMap(length)
	}
	return c.w.BeginArray(length)
}

func (c *converter) end(it *scan.Item) error {
	ended := c.open[len(c.open)-1]
	c.open = c.open[:len(c.open)-1]
	switch {
	case ended.head >= 0:
		return c.insertHead(it, ended.head)
	case it.Kind == token.KindMap:
		return c.w.EndMap(ended.length, it.Length)
	case it.Kind == token.KindArray:
		return c.w.EndArray(ended.length, it.Length)
	}
	return nil
}

// insertHead puts the head of the container that it ends at offset at of the output.
func (c *converter) insertHead(it *scan.Item, at int64) error {
	end := len(c.out.Buf)
	if err := c.writeHead(it.Kind, it.Length); err != nil {
		return err
	}
	head := append(c.text[:0], c.out.Buf[end:]...)
	c.text = head
	c.spool.waiting--
	if at < c.out.Written {
		c.spool.insert(at, head)
		c.out.Buf = c.out.Buf[:end]
		return nil
	}
	content := c.out.Buf[at-c.out.Written:]
	copy(content[len(head):], content)
	copy(content, head)
	return nil
}

// lose returns nil if the job is lossy, and otherwise an error that says what
// it would then do.
func (c *converter) lose(remedy, format string, args ...any) error {
	if c.Lossy {
		return nil
	}
	return fault.Unsupported(format+"; -lossy "+remedy, args...)
}

func (c *converter) writeTextKey(it *scan.Item) (err error) {
	text, ok := it.AppendText(c.text[:0])
	c.text = text
	if !ok {
		return fault.Unsupported("a key is of kind %v, and cannot be written as text", it.Kind)
	}
	text, err = c.validText(text)
	if err != nil {
		return err
	}
	return c.w.Key(it.Index, mem.AsString(text))
}

// validText returns text in a form that the target allows. JSON and CBOR demand UTF-8.
func (c *converter) validText(text []byte) ([]byte, error) {
	if c.To != json.Format && c.To != cbor.Format || utf8.Valid(text) {
		return text, nil
	}
	return bytes.ToValidUTF8(text, []byte("\ufffd")), c.lose("writes U+FFFD for the bad bytes", "the string is not valid UTF-8")
}

func (c *converter) writeScalar(it *scan.Item) error {
	switch w := c.w; it.Kind {
	case token.KindNil:
		return w.Nil()
	case token.KindBool:
		return w.Bool(it.Bool)
	case token.KindInt:
		return w.Int(it.Int)
	case token.KindUint:
		return w.Uint(it.Uint)
	case token.KindBigInt:
		return w.BigInt(it.Big)
	case token.KindFloat:
		return c.writeFloat(it)
	case token.KindString:
		text, err := c.validText(it.Data)
		if err != nil {
			return err
		}
		return w.String(mem.AsString(text))
	case token.KindBytes:
		return w.Bytes(it.Data)
	case token.KindTime:
		return c.writeTime(it.Time)
	case token.KindExt:
		if err := token.Marks(w).Ext(token.Ext{Number: int(it.Int), Data: it.Data}); err == nil {
			return nil
		} else {
			err = c.lose("writes its payload as bytes", "%s", fault.From(err, 0).Detail)
			if err != nil {
				return err
			}
		}
		return w.Bytes(it.Data)
	}
	if c.traits.HasTags {
		return token.Marks(c.w).Simple(token.Simple(it.Uint))
	}
	return c.writeNilFor("the format has no simple values, so cannot hold simple(%d)", it.Uint)
}

func (c *converter) writeNilFor(format string, args ...any) error {
	if err := c.lose("writes null", format, args...); err != nil {
		return err
	}
	return c.w.Nil()
}

// writeTime keeps a zone in CBOR, whose tag 0 holds one and whose tag 1 does not.
func (c *converter) writeTime(t time.Time) error {
	if _, offset := t.Zone(); offset == 0 || c.To != cbor.Format {
		return c.w.Time(t)
	}
	text, err := godwit.Marshal(cbor.Format, t, cbor.TimeAsText())
	if e, ok := errors.AsType[*fault.Error](err); ok {
		return fault.Unsupported("%s", e.Detail)
	}
	return c.w.Raw(text)
}

// writeFloat sees to it that a whole float stays a float in a text format.
func (c *converter) writeFloat(it *scan.Item) error {
	switch w, isKV := c.w.(*kvtoken.Writer); {
	case isKV:
		return w.UntypedFloat(it.Float, it.Bits)
	case c.To != json.Format:
		return c.w.Float(it.Float, it.Bits)
	case c.From == json.Format:
		return c.w.Raw(it.Source) // with every digit
	case !jsonwire.IsFinite(it.Float):
		return c.writeNilFor("JSON has no %v", it.Float)
	}
	c.text, _ = it.AppendText(c.text[:0])
	return c.w.Raw(c.text)
}
