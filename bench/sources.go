package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/godwit-codec/godwit/bench/workload"
	"github.com/godwit-codec/godwit/bench/workload/fhir"
	fhirtwin "github.com/godwit-codec/godwit/bench/workload/fhir/generated"
	"github.com/godwit-codec/godwit/bench/workload/generated"
	"github.com/godwit-codec/godwit/bench/workload/message"
	twin "github.com/godwit-codec/godwit/bench/workload/message/generated"
)

// A source names a workload and loads it when it is first needed.
type source struct {
	name string
	load func() (*subject, error)
}

func (w source) String() string { return w.name }

// named returns the element of list with that name, which must be there.
func named[E fmt.Stringer](list []E, name string) E {
	return list[slices.IndexFunc(list, func(e E) bool { return e.String() == name })]
}

// choose returns the sources that the command line asks for.
func (s *settings) choose(sources []source) []source {
	return slices.DeleteFunc(slices.Clone(sources), func(w source) bool { return !s.workloads.match(w.name) })
}

// messages are the first of the two sets that the targets are measured on.
var messages = []source{
	messageSource[twin.Ack]("ack", message.NewAck),
	messageSource[twin.Small]("small", message.NewSmall),
	messageSource[twin.CacheEntry]("cache_entry", message.NewCacheEntry),
	messageSource[twin.Repository]("api_object", message.NewRepository),
	messageSource[twin.Claims]("token_claims", message.NewClaims),
	messageSource[twin.LogRecord]("log_record", message.NewLogRecord),
	messageSource[twin.Order]("order", message.NewOrder),
	messageSource[twin.Span]("trace_span", message.NewSpan),
	messageSource[twin.Envelope]("http_envelope", message.NewEnvelope),
	messageSource[twin.RaftAppend]("raft_append", message.NewRaftAppend),
	messageSource[twin.Batch]("queue_batch", message.NewBatch),
	messageSource[twin.Metadata]("object_metadata", message.NewMetadata),
}

func messageSource[Twin, T any, P msgpPointer[T], TwinP msgpPointer[Twin]](name string, build func(message.Dice) T) source {
	return source{name, sync.OnceValues(func() (*subject, error) {
		values := message.Values(build)
		texts, err := collectOrFail(values, func(v *T) ([]byte, error) { return json.Marshal(v) })
		s := newMsgpSubject[T, P](values...)
		s.texts = texts
		s.twin = sync.OnceValue(func() *subject { return newMsgpSubject[Twin, TwinP](collect(values, workload.Convert[Twin, T])...) })
		return s, err
	})}
}

// documents are the second set.
var documents = []source{
	document[workload.Canada, generated.Canada]("canada_geometry"),
	document[workload.Catalog, generated.Catalog]("citm_catalog"),
	document[workload.Source, generated.Source]("golang_source"),
	document[workload.Unicode, generated.Unicode]("string_unicode"),
	document[fhir.Bundle, fhirtwin.Bundle]("synthea_fhir"),
	document[workload.Twitter, generated.Twitter]("twitter_status"),
}

// smallAndDocuments are the workloads of tables that need a range of sizes.
var smallAndDocuments = append([]source{named(messages, "small")}, documents...)

// document returns the source of a JSON document, decoded into T.
func document[T, Twin any, P msgpPointer[T]](name string) source {
	return source{name, sync.OnceValues(func() (*subject, error) {
		text, err := workload.Text(name)
		if err != nil {
			return nil, err
		}
		v := new(T)
		s := newMsgpSubject[T, P](v)
		s.texts = [][]byte{text}
		s.twin = sync.OnceValue(func() *subject { return newSubject(workload.Convert[Twin](v)) })
		return s, json.Unmarshal(text, v)
	})}
}

// untyped returns the source of the same texts decoded into interfaces.
func untyped(w source) source {
	return source{w.name, func() (*subject, error) {
		typed, err := w.load()
		if err != nil {
			return nil, err
		}
		values, err := collectOrFail(typed.texts, func(text []byte) (*any, error) {
			v := new(any)
			return v, json.Unmarshal(text, v)
		})
		s := newSubject(values...)
		s.texts = typed.texts
		return s, err
	}}
}

// shapes are the kinds of data that the documents lack.
var shapes = []source{
	shape("sparse_structs", workload.NewSparse),
	shape("small_maps", workload.NewMaps),
	shape("integers", workload.NewIntegers),
	shape("times", workload.NewTimes),
	shape("byte_strings", workload.NewBlobs),
	shape("any", workload.NewDynamic),
}

func shape[T any, P msgpPointer[T]](name string, build func() *T) source {
	return source{name, func() (*subject, error) { return newMsgpSubject[T, P](build()), nil }}
}
