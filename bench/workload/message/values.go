package message

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/godwit-codec/godwit/bench/workload/scalar"
)

// NewSmall returns a person's record.
func NewSmall(d Dice) Small {
	return Small{
		Name:     d.person(),
		Phone:    fmt.Sprintf("+%d %d %04d %04d", d.between(1, 99), d.between(10, 999), d.IntN(1e4), d.IntN(1e4)),
		Birthday: d.instant().AddDate(-d.between(18, 50), 0, 0),
		Siblings: d.IntN(5),
		Spouse:   d.oneIn(2),
		Money:    d.money(50000),
	}
}

// NewAck returns an acknowledgement, which is mostly positive.
func NewAck(d Dice) Ack {
	return Ack{RequestID: d.hex(d.between(12, 20)), Sequence: uint64(d.magnitude(36)), Accepted: !d.oneIn(5)}
}

// NewRaftAppend returns a request with one to six entries.
func NewRaftAppend(d Dice) RaftAppend {
	term, previous := uint64(d.magnitude(10)), uint64(1000+d.magnitude(34))
	index := previous
	return RaftAppend{
		ProtocolVersion: 3,
		Term:            term,
		LeaderID:        "node-" + d.hex(6),
		LeaderAddress:   []byte(d.address() + ":8300"),
		PrevLogIndex:    previous,
		PrevLogTerm:     term,
		Entries: list(d.between(1, 6), func() RaftEntry {
			index++
			return RaftEntry{index, term, sometimes(d, 6, uint8(4)), d.bytes(d.between(24, 320)), d.instant()}
		}),
		LeaderCommit: previous - uint64(d.IntN(3)),
	}
}

// NewSpan returns a span with 4 to 12 strings and 2 to 5 numbers in its maps.
func NewSpan(d Dice) Span {
	method := d.pick("GET", "POST", "PUT")
	return Span{
		Service:  d.service(),
		Name:     d.pick("http.request", "grpc.server", "postgres.query", "redis.command"),
		Resource: method + " " + d.path(),
		TraceID:  d.Uint64() >> 1,
		SpanID:   d.Uint64() >> 1,
		ParentID: sometimes(d, 2, d.Uint64()>>1),
		Start:    d.instant().UnixNano() + d.Int64N(1000),
		Duration: 1000 + d.magnitude(32),
		Error:    sometimes(d, 8, int32(1)),
		Meta: subset(d, 4, 12, []entry[string]{
			{"env", d.pick("prod", "staging")}, {"version", d.version()}, {"language", "go"},
			{"component", d.pick("net/http", "database/sql", "grpc")}, {"span.kind", d.pick("server", "client")},
			{"http.method", method}, {"http.url", "https://shop.example.com" + d.path()},
			{"http.status_code", d.pick("200", "201", "404", "503")}, {"http.useragent", d.userAgent()},
			{"runtime-id", d.uuid().String()}, {"peer.hostname", d.address()}, {"cloud.region", d.region()},
			{"git.commit.sha", d.hex(40)},
		}),
		Metrics: subset(d, 2, 5, []entry[float64]{
			{"sampling.priority", float64(d.IntN(3))}, {"sampling.rate", d.money(1)}, {"top_level", 1},
			{"process_id", float64(d.IntN(65536))}, {"db.row_count", float64(d.magnitude(12))}, {"queue.wait_ms", 40 * d.Float64()},
		}),
		Type: d.pick("web", "sql", "cache", "rpc"),
	}
}

// NewLogRecord returns a record of 7 to 13 entries, some of them nested.
func NewLogRecord(d Dice) LogRecord {
	record := subset(d, 3, 9, []entry[any]{
		{"caller", fmt.Sprintf("%s/handler.go:%d", d.word(), d.between(10, 900))},
		{"request_id", d.uuid().String()}, {"user_id", d.magnitude(32)}, {"attempt", d.magnitude(3)},
		{"duration_ms", d.money(900) + 0.125}, {"cached", d.oneIn(2)}, {"error", nil}, {"host", d.address()},
		{"tags", list(d.between(1, 4), func() any { return d.word() })},
		{"http", map[string]any{"method": d.pick("GET", "POST"), "path": d.path(), "status": int64(200 + 100*d.IntN(4))}},
	})
	record["time"] = d.instant().Format(time.RFC3339Nano)
	record["level"] = d.pick("debug", "info", "info", "warn", "error")
	record["service"] = d.service()
	record["msg"] = d.words(3, 12)
	return record
}

// NewEnvelope returns a request with 5 to 12 headers. Half have a body.
func NewEnvelope(d Dice) Envelope {
	e := Envelope{
		Method:     "GET",
		URL:        "https://api.example.com" + d.path() + sometimes(d, 2, "?limit=50&cursor="+d.hex(16)),
		Protocol:   d.pick("HTTP/1.1", "HTTP/2.0"),
		RemoteAddr: d.address() + ":" + strconv.Itoa(d.between(1024, 65535)),
		Headers: subset(d, 5, 12, []entry[[]string]{
			{"Accept", []string{d.pick("*/*", "application/json", "text/html,application/xhtml+xml;q=0.9")}},
			{"Accept-Encoding", []string{"gzip", "br"}}, {"Accept-Language", []string{d.pick("en-GB,en;q=0.8", "de")}},
			{"Authorization", []string{"Bearer " + d.hex(d.between(40, 160))}}, {"Cache-Control", []string{"no-cache"}},
			{"Content-Type", []string{"application/json; charset=utf-8"}}, {"Host", []string{"api.example.com"}},
			{"Cookie", list(d.between(1, 3), func() string { return d.word() + "=" + d.hex(24) })},
			{"Traceparent", []string{"00-" + d.hex(32) + "-" + d.hex(16) + "-01"}}, {"User-Agent", []string{d.userAgent()}},
			{"X-Forwarded-For", list(d.between(1, 3), d.address)}, {"X-Forwarded-Proto", []string{"https"}},
			{"X-Request-Id", []string{d.uuid().String()}},
		}),
		TimeoutMS: 1000 * d.between(1, 60),
	}
	if d.oneIn(2) {
		e.Method, e.Body = d.pick("POST", "PATCH"), []byte(d.embeddedJSON(2, 16))
	}
	return e
}

// NewBatch returns two to six messages, with one to four attributes each.
func NewBatch(d Dice) Batch {
	return Batch{
		Queue: "queues/" + d.region() + "/" + d.service() + "-events",
		Messages: list(d.between(2, 6), func() QueueMessage {
			return QueueMessage{
				ID:         d.uuid().String(),
				Body:       d.embeddedJSON(1, 7),
				Deliveries: int(d.magnitude(2)),
				SentAt:     d.instant().UnixMilli(),
				Attributes: subset(d, 1, 4, []entry[Attribute]{
					{"eventType", Attribute{DataType: "String", StringValue: d.word() + "." + d.pick("created", "updated")}},
					{"tenant", Attribute{DataType: "String", StringValue: "t-" + d.hex(8)}},
					{"priority", Attribute{DataType: "Number", StringValue: strconv.Itoa(d.IntN(10))}},
					{"source", Attribute{DataType: "String", StringValue: d.service()}},
					{"signature", Attribute{DataType: "Binary", BinaryValue: d.bytes(32)}},
				}),
			}
		}),
	}
}

// NewMetadata returns an object's metadata, whose annotations are long.
func NewMetadata(d Dice) Metadata {
	app, hash := d.service(), d.hex(10)
	annotations := subset(d, 1, 4, []entry[string]{
		{"example.com/description", d.words(12, 50)}, {"checksum/config", d.hex(64)}, {"metrics.example.com/scrape", "true"},
		{"example.com/image", "registry.example.com/" + app + "@sha256:" + d.hex(64)},
	})
	annotations["example.com/last-applied-configuration"] = d.embeddedJSON(8, 40)
	return Metadata{
		Name:            app + "-" + hash + "-" + d.hex(5),
		Namespace:       d.pick("default", "payments", "platform-system"),
		UID:             d.uuid().String(),
		ResourceVersion: strconv.Itoa(d.between(1e5, 1e9)),
		Generation:      d.Int64N(20),
		Created:         d.second(),
		Updated:         d.second(),
		Deleted:         sometimes(d, 6, new(d.second())),
		Labels: subset(d, 3, 7, []entry[string]{
			{"app", app}, {"app.example.com/version", d.version()}, {"app.example.com/managed-by", "deployer"},
			{"template-hash", hash}, {"tier", d.pick("frontend", "backend")}, {"team", d.word()},
			{"topology.example.com/region", d.region()},
		}),
		Annotations: annotations,
		Owners:      sometimes(d, 2, []Owner{{"apps/v1", "ReplicaSet", app + "-" + hash, d.uuid().String(), new(true)}}),
		Finalizers:  sometimes(d, 3, []string{"example.com/" + d.word() + "-protection"}),
	}
}

// NewClaims returns the claims of a token that lasts an hour.
func NewClaims(d Dice) Claims {
	issued := d.second().Unix()
	return Claims{
		Issuer:        "https://login." + d.region() + ".example.com/",
		Subject:       d.pick("user|", "service|") + d.hex(24),
		Audience:      list(d.between(1, 2), func() string { return "https://" + d.service() + ".example.com" }),
		Expires:       issued + 3600,
		NotBefore:     sometimes(d, 2, issued),
		IssuedAt:      issued,
		ID:            d.uuid().String(),
		Name:          sometimes(d, 2, d.person()),
		Email:         d.word() + "." + d.hex(4) + "@example.org",
		EmailVerified: !d.oneIn(4),
		Scope:         d.pick("openid", "openid profile email", "openid offline_access orders:read orders:write"),
		Roles:         list(d.between(1, 4), func() string { return d.pick("admin", "viewer", "editor", "billing-manager") }),
	}
}

// NewOrder returns an order of three items.
func NewOrder(d Dice) Order {
	total := 0.0
	items := list(3, func() Item {
		item := Item{"SKU-" + d.hex(d.between(5, 8)), d.words(2, 6), int(d.magnitude(3)), d.money(200)}
		total += float64(item.Quantity) * item.Price
		return item
	})
	return Order{
		ID:         1e6 + d.magnitude(36),
		CustomerID: "cus_" + d.hex(14),
		Status:     d.pick("pending", "paid", "shipped", "cancelled"),
		PlacedAt:   d.instant(),
		Currency:   d.pick("EUR", "USD", "GBP"),
		Items:      items,
		Shipping: Address{
			Name:     d.person(),
			Street:   fmt.Sprintf("%d %s", d.magnitude(9), d.pick("High Street", "Avenida Paulista", "Elm Road", "Königsallee")),
			City:     d.pick("Leeds", "São Paulo", "Wellington", "Portland", "Lyon"),
			Postcode: strconv.Itoa(d.between(1000, 99999)),
			Country:  d.pick("GB", "BR", "NZ", "US", "FR"),
		},
		Total: math.Round(total*100) / 100,
		Gift:  d.oneIn(5),
		Note:  sometimes(d, 4, d.words(4, 14)),
	}
}

// NewRepository returns an object with about a quarter of its fields set.
func NewRepository(d Dice) Repository {
	login, name := d.word()+d.hex(3), d.word()+"-"+d.word()
	return Repository{
		ID:   new(d.magnitude(30)),
		Name: &name,
		Owner: sometimes(d, 2, &Account{
			Login: &login, ID: new(d.magnitude(26)), Type: sometimes(d, 2, new(d.pick("User", "Organization"))),
		}),
		FullName:      sometimes(d, 2, new(login+"/"+name)),
		Description:   sometimes(d, 2, new(d.words(4, 14))),
		DefaultBranch: sometimes(d, 3, new("main")),
		CreatedAt:     sometimes(d, 3, new(d.second())),
		UpdatedAt:     sometimes(d, 2, new(d.second())),
		URL:           new("https://code.example.com/" + login + "/" + name),
		Language:      sometimes(d, 3, new(d.pick("Go", "Rust", "TypeScript"))),
		Fork:          sometimes(d, 3, new(d.oneIn(2))),
		OpenIssues:    sometimes(d, 3, new(d.IntN(300))),
		Stars:         sometimes(d, 2, new(int(d.magnitude(16)))),
		Archived:      sometimes(d, 4, new(false)),
		Private:       new(d.oneIn(2)),
		Visibility:    sometimes(d, 4, new(d.pick("public", "internal"))),
	}
}

// NewCacheEntry returns an entry. Half have tags.
func NewCacheEntry(d Dice) CacheEntry {
	return CacheEntry{
		Key:       "balance:" + d.region() + ":" + d.hex(d.between(6, 12)),
		AccountID: d.uuid(),
		Balance:   scalar.NewDecimal(uint64(d.magnitude(34)), uint8(d.between(2, 4))),
		Currency:  d.pick("EUR", "USD", "JPY"),
		Version:   uint32(d.magnitude(18)),
		Tags:      sometimes(d, 2, list(d.between(1, 3), d.word)),
		Stale:     d.oneIn(6),
		ExpiresAt: d.instant(),
	}
}
