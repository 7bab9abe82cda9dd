package main

import (
	"slices"
	"time"

	"github.com/godwit-codec/godwit"
	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/bench/workload/feature"
	"github.com/godwit-codec/godwit/bench/workload/message"
)

// quarterMore is the speed of something that costs 25% more.
const quarterMore = 0.8

func init() {
	against := func(opts ...godwit.Option) []race {
		return eachBackEnd(func(f format, generated bool) race {
			ours := f.with("strict", opts...)
			defaults := backEnd("defaults", generated, f.format, f.loses, nil)
			ours.variant = defaults.variant
			return race{ours: ours, peers: []library{defaults}}
		})
	}
	sweep{
		name: "strict-option", title: "Strict against the defaults, on messages", workloads: messages,
		rows: against(godwit.Strict()), goal: goal{1 / 1.3, 1 / 1.3}, inHouse: true, hurried: true,
	}.register()
	strict := against(godwit.ValidateUTF8(), godwit.RejectDuplicateKeys())
	const title = "ValidateUTF8 and RejectDuplicateKeys against the defaults, on "
	aim := goal{quarterMore, quarterMore}
	sweep{name: "strict-messages", title: title + "messages", workloads: messages, rows: strict, goal: aim, inHouse: true, hurried: true}.register()
	sweep{
		name: "strict-documents", title: title + "documents", workloads: documents, goal: aim, inHouse: true, hurried: true,
		rows: slices.DeleteFunc(slices.Clone(strict), func(r race) bool { return r.name == "kv" }), // it would take most of the time
	}.register()

	sweep{
		name: "features", title: "A struct that uses one feature against the same without it",
		workloads: features, floor: quarterMore, inHouse: true, hurried: true,
		rows: eachBackEnd(func(f format, generated bool) race {
			var opts []godwit.Option
			if !generated {
				opts = append(opts, godwit.NoGenerated())
			}
			with, without := f.with("with", opts...), backEnd("without", generated, f.format, f.loses, opts)
			with.variant, without.variant = func(s *subject) *subject { return s.featured }, nil
			return race{ours: with, peers: []library{without}}
		}),
	}.register()
}

// eachBackEnd returns a race for each format's engine, and for its generated
// code if the workloads have any.
func eachBackEnd(build func(f format, generated bool) race) []race {
	var engines, generated []race
	for _, f := range formats {
		r := build(f, false)
		r.name = f.name
		engines = append(engines, r)
		if f.generated {
			r = build(f, true)
			r.name = "generated-" + f.name
			generated = append(generated, r)
		}
	}
	return append(engines, generated...)
}

var features = []source{
	featured[feature.Required]("required"),
	featured[feature.Plain]("match_case", godwit.MatchCase()),
	featured[feature.Plain]("reject_unknown", godwit.RejectUnknownFields()),
	featured[feature.Marshaled]("marshaler"),
	featured[feature.Plain]("extension", godwit.Extension(
		func(d time.Duration) (int64, error) { return d.Milliseconds(), nil },
		func(ms int64) (time.Duration, error) { return time.Duration(ms) * time.Millisecond, nil })),
}

// featured returns the source of plain records whose featured form is a T under opts.
func featured[T any](name string, opts ...godwit.Option) source {
	return source{name, func() (*subject, error) {
		plain := message.Values(newPayment)
		s := newSubject(plain...)
		s.featured = newSubject(collect(plain, workload.Convert[T, feature.Plain])...)
		without := s.featured.godwit
		s.featured.godwit = func(f godwit.Format, more ...godwit.Option) (codec, error) {
			return without(f, slices.Concat(opts, more)...)
		}
		return s, nil
	}}
}

func newPayment(d message.Dice) feature.Plain {
	o := message.NewOrder(d)
	return feature.Plain{
		ID: o.ID, Customer: o.CustomerID, Description: o.Items[0].Title, Amount: o.Total, Currency: o.Currency,
		Status: o.Status, Timeout: time.Duration(d.IntN(60)) * time.Second, Attempts: d.IntN(4), Live: !o.Gift,
		Items: collect(o.Items, func(item message.Item) string { return item.SKU }), Country: o.Shipping.Country,
		Created: o.PlacedAt.Unix(),
	}
}
