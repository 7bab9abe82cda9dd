// Package limit writes and reads three messages in MessagePack with code made by
// hand for each, to show about how fast Go without unsafe can be.
//
// The decoders check bounds and kinds, but take keys only in the order in which
// the encoders write them, and keep no limits. Strings share one allocation.
package limit

import (
	"slices"

	"github.com/godwit-codec/godwit/bench/workload/message"
)

// AppendAck appends v to b.
func AppendAck(b []byte, v *message.Ack) []byte {
	b = slices.Grow(b, 48+len(v.RequestID))
	b = appendString(append(b, "\x83\xaarequest_id"...), v.RequestID)
	b = appendUint(append(b, "\xa8sequence"...), v.Sequence)
	return appendBool(append(b, "\xa8accepted"...), v.Accepted)
}

// ReadAck is the inverse of AppendAck.
func ReadAck(data []byte, v *message.Ack) error {
	r := reader{rest: data}
	r.expect("\x83\xaarequest_id")
	v.RequestID = string(r.text())
	r.expect("\xa8sequence")
	v.Sequence = r.uint()
	r.expect("\xa8accepted")
	v.Accepted = r.bool()
	return r.end()
}

// AppendSmall appends v to b. Its numbers must not be negative.
func AppendSmall(b []byte, v *message.Small) []byte {
	b = slices.Grow(b, 88+len(v.Name)+len(v.Phone))
	b = appendString(append(b, "\x86\xa4name"...), v.Name)
	b = appendString(append(b, "\xa5phone"...), v.Phone)
	b = appendTime(append(b, "\xa8birthday"...), v.Birthday)
	b = appendUint(append(b, "\xa8siblings"...), uint64(v.Siblings))
	b = appendBool(append(b, "\xa6spouse"...), v.Spouse)
	return appendFloat(append(b, "\xa5money"...), v.Money)
}

// ReadSmall is the inverse of AppendSmall.
func ReadSmall(data []byte, v *message.Small) error {
	r := reader{rest: data}
	r.expect("\x86\xa4name")
	name := r.text()
	r.expect("\xa5phone")
	both := string(name) + string(r.text())
	v.Name, v.Phone = both[:len(name)], both[len(name):]
	r.expect("\xa8birthday")
	v.Birthday = r.time()
	r.expect("\xa8siblings")
	v.Siblings = int(r.uint())
	r.expect("\xa6spouse")
	v.Spouse = r.bool()
	r.expect("\xa5money")
	v.Money = r.float()
	return r.end()
}

// AppendSpan appends v to b. Its integers must not be negative, and its maps
// must have from 1 to 15 entries.
func AppendSpan(b []byte, v *message.Span) []byte {
	b = appendString(append(b, "\x8c\xa7service"...), v.Service)
	b = appendString(append(b, "\xa4name"...), v.Name)
	b = appendString(append(b, "\xa8resource"...), v.Resource)
	b = appendUint(append(b, "\xa8trace_id"...), v.TraceID)
	b = appendUint(append(b, "\xa7span_id"...), v.SpanID)
	b = appendUint(append(b, "\xa9parent_id"...), v.ParentID)
	b = appendUint(append(b, "\xa5start"...), uint64(v.Start))
	b = appendUint(append(b, "\xa8duration"...), uint64(v.Duration))
	b = appendUint(append(b, "\xa5error"...), uint64(v.Error))
	b = append(append(b, "\xa4meta"...), fixMap|byte(len(v.Meta)))
	for key, value := range v.Meta {
		b = appendString(appendString(b, key), value)
	}
	b = append(append(b, "\xa7metrics"...), fixMap|byte(len(v.Metrics)))
	for key, value := range v.Metrics {
		b = appendFloat(appendString(b, key), value)
	}
	return appendString(append(b, "\xa4type"...), v.Type)
}

// ReadSpan is the inverse of AppendSpan. Its strings are parts of one copy of data.
func ReadSpan(data []byte, v *message.Span) error {
	r, whole := reader{rest: data}, string(data)
	text := func() string {
		n := len(r.text())
		end := len(whole) - len(r.rest)
		return whole[end-n : end]
	}
	r.expect("\x8c\xa7service")
	v.Service = text()
	r.expect("\xa4name")
	v.Name = text()
	r.expect("\xa8resource")
	v.Resource = text()
	r.expect("\xa8trace_id")
	v.TraceID = r.uint()
	r.expect("\xa7span_id")
	v.SpanID = r.uint()
	r.expect("\xa9parent_id")
	v.ParentID = r.uint()
	r.expect("\xa5start")
	v.Start = int64(r.uint())
	r.expect("\xa8duration")
	v.Duration = int64(r.uint())
	r.expect("\xa5error")
	v.Error = int32(r.uint())
	r.expect("\xa4meta")
	n := r.entries()
	v.Meta = make(map[string]string, n)
	for range n {
		key := text()
		v.Meta[key] = text()
	}
	r.expect("\xa7metrics")
	n = r.entries()
	v.Metrics = make(map[string]float64, n)
	for range n {
		key := text()
		v.Metrics[key] = r.float()
	}
	r.expect("\xa4type")
	v.Type = text()
	return r.end()
}
