package conformance_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/internal/config"
	tt "github.com/godwit-codec/godwit/internal/conformance/testtypes"
	"github.com/godwit-codec/godwit/internal/core"
	"github.com/godwit-codec/godwit/internal/mem"
	"github.com/godwit-codec/godwit/internal/plan"
	"github.com/godwit-codec/godwit/internal/testkit"
	"github.com/godwit-codec/godwit/msgpack"
)

// A watcher notes the nodes that are planned under its option.
type watcher struct {
	mu    sync.Mutex
	nodes []*plan.Node
}

// option returns an option that changes no plan.
func (w *watcher) option() godwit.Option {
	o := &plan.Override{Rule: func(_ *plan.Builder, n *plan.Node) bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.nodes = append(w.nodes, n)
		return false
	}}
	return godwit.Option(o.Option())
}

// sawGenerable reports whether one of the nodes of f was asked for its program, and
// would have been given generated code but for the option NoGenerated.
func (w *watcher) sawGenerable(f godwit.Format) bool {
	return slices.ContainsFunc(slices.Clone(w.nodes), func(n *plan.Node) bool {
		if n.Bound.Load() == nil || core.ProfileOf(n.Planner).Driver != core.Format(f).Plain().Driver {
			return false
		}
		c := *n.Planner.Config
		c.Flags &^= config.NoGenerated
		p, _ := core.Format(f).ProfileOf(&c) // c is that of a profile, and so valid
		if n.Planner.Decoding {
			return core.DecoderOf(p.Decoding.Node(n.Type)).Generated
		}
		return core.EncoderOf(p.Encoding.Node(n.Type)).Generated
	})
}

func TestGeneratedCodeIsRunExactlyWhereItServes(t *testing.T) {
	for _, v := range []any{tt.NewOrder(), testkit.Nest{}} {
		var ran formats
		all.each(t, func(t *testing.T, s subject) {
			s.encoded(t, v)
			if s.backEnd == "generated" {
				ran = append(ran, s.format)
			}
		})
		var want formats
		if _, hasCode := v.(*tt.Order); hasCode {
			want = generatedFormats()
		}
		if !slices.Equal(ran, want) {
			t.Errorf("a %T ran as generated code in %v, want %v", v, ran, want)
		}
	}
}

// generatedFormats returns the formats for which package testtypes has generated code.
func generatedFormats() formats {
	return slices.DeleteFunc(slices.Clone(all), func(f godwit.Format) bool {
		return mem.Safe || !testkit.Wide() && f != msgpack.Format
	})
}
