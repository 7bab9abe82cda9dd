package conformance_test

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/cbor"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/json"
)

// stackOf returns the size that f grows a new goroutine's stack to.
func stackOf(f func()) (size int64) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // the collector shrinks stacks
	done := make(chan struct{})
	go func() {
		defer close(done)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		f()
		runtime.ReadMemStats(&after)
		size = int64(after.StackInuse) - int64(before.StackInuse)
	}()
	<-done
	return size
}

// A descent is input that nests, and a target that follows it all the way.
type descent struct {
	name    string
	input   []byte
	target  func() any
	options options
}

// descents returns inputs of about the given depth.
func (s subject) descents(t *testing.T, depth int) []descent {
	deep := subject{format: s.format}.with(append(shapes(), godwit.MaxDepth(50_000))...)
	arrays := deep.encoded(t, nest(depth))
	maps := deep.encoded(t, nested(depth, branches{}, func(b branches) branches { return branches{"k": b} }))
	list := deep.encoded(t, nested(depth, tt.List{}, func(l tt.List) tt.List { return tt.List{Next: &l} }))
	groups := deep.encoded(t, nested(depth/3, tt.Group{}, func(g tt.Group) tt.Group { return tt.Group{Parts: []tt.Shape{g}} }))
	all := []descent{
		{"slices", arrays, to[testkit.Nest](), nil},
		{"maps", maps, to[branches](), nil},
		{"structs", list, to[tt.List](), nil},
		{"unions", groups, to[tt.Group](), shapes()},
	}
	if s.in(keyed) {
		all = append(all, descent{"arrays in any", arrays, to[any](), nil}, descent{"maps in any", maps, to[any](), nil},
			descent{"skipped", list, to[tt.Row](), nil})
	}
	if s.format == cbor.Format {
		all = append(all, descent{"tags in any", append(bytes.Repeat([]byte{0xc6}, depth), 0), to[any](), nil})
	}
	return all
}

type branches map[string]branches

func TestTheStackCountsTowardsTheMemoryLimit(t *testing.T) {
	const limit = 1 << 20
	measures(t)
	all.each(t, func(t *testing.T, s subject) {
		for _, d := range s.descents(t, 1500) {
			var err error
			size := stackOf(func() { err = s.with(d.options...).with(godwit.MaxMemory(limit)).unmarshal(d.input, d.target()) })
			failure{godwit.ErrLimit, "*", "MaxMemory"}.check(t, err)
			if size > 2*limit+limit/8 { // the runtime's own stacks come and go
				t.Errorf("%s: the stack has %d bytes", d.name, size)
			}
		}
		for _, d := range s.descents(t, 90) {
			must(t, s.with(d.options...).with(godwit.MaxMemory(limit)).unmarshal(d.input, d.target()))
		}
		// The limit is on decoding alone.
		must(t, errorOf(s.with(godwit.MaxMemory(1)).marshal(nest(1500))))
	})
}

func TestTheEnginesTakeAtMostEightMebibytesOfStack(t *testing.T) {
	measures(t)
	slices.Concat(binary, formats{json.Format}).each(t, func(t *testing.T, s subject) {
		for _, d := range s.descents(t, 9999) {
			if (s.backEnd == "reference" || mem.Safe) && d.name != "tags in any" {
				continue
			}
			if size := stackOf(func() { must(t, s.with(d.options...).unmarshal(d.input, d.target())) }); size > 9<<20 {
				t.Errorf("%s: the stack has %d bytes", d.name, size)
			}
		}
	})
}

// A rung nests through a union and two extensions at each level.
type (
	rung      any
	rungPair  struct{ Next rungOuter }
	rungOuter struct{ inner rungInner }
	rungInner struct{ next rung }
)

func TestUnionsAndExtensionsAtTheHighestDepthLimitFitTheStack(t *testing.T) {
	testkit.NeedWide(t)
	opts := options{
		godwit.MaxDepth(50_000), godwit.Union[rung](godwit.Discriminator("t"), godwit.Variant[*rungPair]("p")),
		godwit.Extension(func(o rungOuter) (rungInner, error) { return o.inner, nil }, func(i rungInner) (rungOuter, error) { return rungOuter{i}, nil }),
		godwit.Extension(func(i rungInner) (rung, error) { return i.next, nil }, func(r rung) (rungInner, error) { return rungInner{r}, nil }),
	}
	deep := nested(60_000, rung(nil), func(r rung) rung { return &rungPair{rungOuter{rungInner{r}}} })
	for _, s := range []subject{{cbor.Format, "engine", opts}, {json.Format, "reference", append(options{testkit.Reference()}, opts...)}} {
		level := s.document(t, `{"t":"p","Next":0}`)
		level = level[:bytes.LastIndex(level, s.encoded(t, 0))]
		tooDeep.check(t, s.unmarshal(bytes.Repeat(level, 60_000), new(rung)))
		tooDeep.check(t, errorOf(s.marshal(&deep)))
	}
}
