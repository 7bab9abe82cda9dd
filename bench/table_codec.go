package main

import (
	"slices"
	"strings"

	"github.com/godwit-codec/godwit/bench/workload"
)

func init() {
	const title = "Package codec against go-codec, "
	usual := func(p handlePair) race { return p.race(p.name, reuse, p.usual) }
	for _, w := range []sweep{
		{name: "codec-messages", title: "on messages", workloads: messages, rows: collect(handlePairs, usual)},
		{
			name: "codec-documents", title: "on documents", workloads: documents, goal: goal{2.5, 2.5},
			rows: collect(handlePairs, usual),
		},
		{
			name: "codec-streams", title: "on an io.Writer and an io.Reader",
			workloads: append(slices.Clone(messages), named(documents, "twitter_status")), rows: streamRows(),
		},
		{
			name: "codec-new-handle", title: "with a new handle for each message", workloads: []source{named(messages, "small")},
			rows: collect(handlePairs, func(p handlePair) race { return p.race(p.name, renew, nil) }),
		},
		{name: "codec-options", title: "under a handle's options", workloads: optionMessages, rows: optionRows()},
	} {
		w.title, w.floor, w.hurried = title+w.title, 1, true
		w.register()
	}
}

func streamRows() []race {
	var rows []race
	for _, p := range handlePairs {
		rows = append(rows,
			p.race(p.name, reuseOnStreams, p.usual),
			p.race(p.name+"-buffered", reuseOnStreams, p.usual, options{"ReaderBufferSize": 4096, "WriterBufferSize": 4096}))
	}
	return rows
}

// optionMessages have between them every kind of field that an option bears on.
var optionMessages = collect(
	[]string{"small", "cache_entry", "api_object", "log_record", "order", "trace_span", "raft_append", "queue_batch"},
	func(name string) source { return named(messages, name) })

// handleOptions lists each option that changes the work on those messages, with
// the formats to try it in. An option of every handle is tried in one text format
// and one binary one.
var handleOptions = []struct {
	formats string
	set     options
	loses   workload.Loss
}{
	{formats: "json msgpack cbor", set: options{"Canonical": true}},
	{formats: "json msgpack", set: options{"StructToArray": true}},
	{formats: "json msgpack", set: options{"ValidateUnicode": true}},
	{formats: "json msgpack", set: options{"ErrorIfNoField": true}},
	{formats: "json msgpack", set: options{"InternString": true}},
	{formats: "json msgpack", set: options{"ZeroCopy": true}},
	{formats: "json msgpack", set: options{"CheckCircularRef": true}},
	{formats: "json msgpack", set: options{"RecursiveEmptyCheck": true}, loses: workload.LosesZeroPointers},
	{formats: "json msgpack", set: options{"NilCollectionToZeroLength": true}, loses: workload.LosesNil},
	{formats: "json msgpack", set: options{"SignedInteger": true}},
	{formats: "json msgpack", set: options{"MapValueReset": true, "SliceElementReset": true, "InterfaceReset": true}},
	{formats: "msgpack", set: options{"RawToString": true, "WriteExt": false}},
	{formats: "msgpack cbor", set: options{"StringToRaw": true, "RawToString": true}},
	{formats: "msgpack", set: options{"TimeNotBuiltin": true}},
	{formats: "msgpack", set: options{"NoFixedNum": true}},
	{formats: "msgpack", set: options{"PositiveIntUnsigned": true}},
	{formats: "cbor", set: options{"IndefiniteLength": true}},
	{formats: "cbor", set: options{"TimeRFC3339": true}},
	{formats: "cbor", set: options{"OptimumSize": true}},
	{formats: "cbor", set: options{"SkipUnexpectedTags": true}},
	{formats: "binc", set: options{"AsSymbols": 1}},
	{formats: "simple", set: options{"EncZeroValuesAsNil": true}, loses: workload.LosesZeroPointers | workload.LosesZeroInInterface},
	{formats: "json", set: options{"Indent": 2}},
	{formats: "json", set: options{"HTMLCharsAsIs": true}},
	{formats: "json", set: options{"IntegerAsString": 'L'}},
	{formats: "json", set: options{"MapKeyAsString": true}},
	{formats: "json", set: options{"PreferFloat": true}},
	{formats: "json", set: options{"TermWhitespace": true}},
	{formats: "json", set: options{"TimeFormat": []string{"unixmicro"}}},
	{formats: "json", set: options{"BytesFormat": []string{"hex"}}},
}

func optionRows() []race {
	var rows []race
	for _, p := range handlePairs {
		for _, o := range handleOptions {
			if slices.Contains(strings.Fields(o.formats), p.name) {
				lossy := p
				lossy.loses |= o.loses
				rows = append(rows, lossy.race(p.name+"-"+o.set.String(), reuse, p.usual, o.set))
			}
		}
	}
	return rows
}
