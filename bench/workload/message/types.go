package message

import (
	"time"

	"github.com/godwit-codec/godwit/bench/workload/scalar"
)

//msgp:binmarshal scalar.UUID scalar.Decimal

// Small is a record of six fields.
type Small struct {
	Name     string    `json:"name"`
	Phone    string    `json:"phone"`
	Birthday time.Time `json:"birthday"`
	Siblings int       `json:"siblings"`
	Spouse   bool      `json:"spouse"`
	Money    float64   `json:"money"`
}

// Ack is an acknowledgement.
type Ack struct {
	RequestID string `json:"request_id"`
	Sequence  uint64 `json:"sequence"`
	Accepted  bool   `json:"accepted"`
}

// RaftAppend is a Raft leader's request to append to a follower's log.
type RaftAppend struct {
	ProtocolVersion int
	Term            uint64
	LeaderID        string
	LeaderAddress   []byte
	PrevLogIndex    uint64
	PrevLogTerm     uint64
	Entries         []RaftEntry
	LeaderCommit    uint64
}

// RaftEntry is one entry of a replicated log.
type RaftEntry struct {
	Index      uint64
	Term       uint64
	Kind       uint8
	Command    []byte
	AppendedAt time.Time
}

// Span is one timed step of a distributed trace.
type Span struct {
	Service  string             `json:"service"`
	Name     string             `json:"name"`
	Resource string             `json:"resource"`
	TraceID  uint64             `json:"trace_id"`
	SpanID   uint64             `json:"span_id"`
	ParentID uint64             `json:"parent_id"`
	Start    int64              `json:"start"`
	Duration int64              `json:"duration"`
	Error    int32              `json:"error"`
	Meta     map[string]string  `json:"meta,omitempty"`
	Metrics  map[string]float64 `json:"metrics,omitempty"`
	Type     string             `json:"type"`
}

// LogRecord is a structured log line, as a collector sees it.
type LogRecord map[string]any

// Envelope is an HTTP request on its way through a proxy or to a function.
type Envelope struct {
	Method     string              `json:"method"`
	URL        string              `json:"url"`
	Protocol   string              `json:"protocol"`
	RemoteAddr string              `json:"remoteAddr"`
	Headers    map[string][]string `json:"headers"`
	Body       []byte              `json:"body,omitempty"`
	TimeoutMS  int                 `json:"timeoutMs"`
}

// Batch is what one poll of a message queue returns.
type Batch struct {
	Queue    string         `json:"queue"`
	Messages []QueueMessage `json:"messages"`
}

// QueueMessage is one message of a Batch.
type QueueMessage struct {
	ID         string               `json:"messageId"`
	Body       string               `json:"body"`
	Deliveries int                  `json:"deliveries"`
	SentAt     int64                `json:"sentAt"`
	Attributes map[string]Attribute `json:"attributes"`
}

// Attribute is a typed value that travels beside a message's body.
type Attribute struct {
	DataType    string `json:"dataType"`
	StringValue string `json:"stringValue,omitempty"`
	BinaryValue []byte `json:"binaryValue,omitempty"`
}

// Metadata describes an object in a cluster's store.
type Metadata struct {
	Name            string            `json:"name"`
	Namespace       string            `json:"namespace,omitempty"`
	UID             string            `json:"uid"`
	ResourceVersion string            `json:"resourceVersion"`
	Generation      int64             `json:"generation,omitempty"`
	Created         time.Time         `json:"creationTimestamp"`
	Updated         time.Time         `json:"updateTimestamp"`
	Deleted         *time.Time        `json:"deletionTimestamp,omitempty"`
	Labels          map[string]string `json:"labels,omitempty"`
	Annotations     map[string]string `json:"annotations,omitempty"`
	Owners          []Owner           `json:"ownerReferences,omitempty"`
	Finalizers      []string          `json:"finalizers,omitempty"`
}

// Owner refers to the object that made another.
type Owner struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	UID        string `json:"uid"`
	Controller *bool  `json:"controller,omitempty"`
}

// Claims is the payload of an access token.
type Claims struct {
	Issuer        string   `json:"iss"`
	Subject       string   `json:"sub"`
	Audience      []string `json:"aud"`
	Expires       int64    `json:"exp"`
	NotBefore     int64    `json:"nbf,omitempty"`
	IssuedAt      int64    `json:"iat"`
	ID            string   `json:"jti"`
	Name          string   `json:"name,omitempty"`
	Email         string   `json:"email,omitempty"`
	EmailVerified bool     `json:"email_verified"`
	Scope         string   `json:"scope"`
	Roles         []string `json:"roles,omitempty"`
}

// Order is a purchase from a shop.
type Order struct {
	ID         int64     `json:"id"`
	CustomerID string    `json:"customer_id"`
	Status     string    `json:"status"`
	PlacedAt   time.Time `json:"placed_at"`
	Currency   string    `json:"currency"`
	Items      []Item    `json:"items"`
	Shipping   Address   `json:"shipping"`
	Total      float64   `json:"total"`
	Gift       bool      `json:"gift"`
	Note       string    `json:"note,omitempty"`
}

// Item is one line of an Order.
type Item struct {
	SKU      string  `json:"sku"`
	Title    string  `json:"title"`
	Quantity int     `json:"quantity"`
	Price    float64 `json:"price"`
}

// Address is where an Order goes.
type Address struct {
	Name     string `json:"name"`
	Street   string `json:"street"`
	City     string `json:"city"`
	Postcode string `json:"postcode"`
	Country  string `json:"country"`
}

// Repository is an object of a REST API whose client makes every field a pointer.
type Repository struct {
	ID            *int64     `json:"id,omitempty"`
	NodeID        *string    `json:"node_id,omitempty"`
	Owner         *Account   `json:"owner,omitempty"`
	Name          *string    `json:"name,omitempty"`
	FullName      *string    `json:"full_name,omitempty"`
	Description   *string    `json:"description,omitempty"`
	Homepage      *string    `json:"homepage,omitempty"`
	DefaultBranch *string    `json:"default_branch,omitempty"`
	CreatedAt     *time.Time `json:"created_at,omitempty"`
	PushedAt      *time.Time `json:"pushed_at,omitempty"`
	UpdatedAt     *time.Time `json:"updated_at,omitempty"`
	URL           *string    `json:"url,omitempty"`
	CloneURL      *string    `json:"clone_url,omitempty"`
	MirrorURL     *string    `json:"mirror_url,omitempty"`
	Language      *string    `json:"language,omitempty"`
	Fork          *bool      `json:"fork,omitempty"`
	Forks         *int       `json:"forks_count,omitempty"`
	OpenIssues    *int       `json:"open_issues_count,omitempty"`
	Stars         *int       `json:"stars_count,omitempty"`
	Watchers      *int       `json:"watchers_count,omitempty"`
	Size          *int       `json:"size,omitempty"`
	Organization  *Account   `json:"organization,omitempty"`
	AllowRebase   *bool      `json:"allow_rebase_merge,omitempty"`
	AllowSquash   *bool      `json:"allow_squash_merge,omitempty"`
	AllowForking  *bool      `json:"allow_forking,omitempty"`
	Archived      *bool      `json:"archived,omitempty"`
	Disabled      *bool      `json:"disabled,omitempty"`
	License       *string    `json:"license,omitempty"`
	Private       *bool      `json:"private,omitempty"`
	HasIssues     *bool      `json:"has_issues,omitempty"`
	HasWiki       *bool      `json:"has_wiki,omitempty"`
	IsTemplate    *bool      `json:"is_template,omitempty"`
	TeamID        *int64     `json:"team_id,omitempty"`
	Visibility    *string    `json:"visibility,omitempty"`
}

// Account is the user or the organization that has a Repository.
type Account struct {
	Login     *string `json:"login,omitempty"`
	ID        *int64  `json:"id,omitempty"`
	AvatarURL *string `json:"avatar_url,omitempty"`
	Name      *string `json:"name,omitempty"`
	Company   *string `json:"company,omitempty"`
	Email     *string `json:"email,omitempty"`
	Followers *int    `json:"followers,omitempty"`
	Type      *string `json:"type,omitempty"`
	SiteAdmin *bool   `json:"site_admin,omitempty"`
}

// CacheEntry is an account's balance, as a service keeps it in a cache.
type CacheEntry struct {
	Key       string         `json:"key"`
	AccountID scalar.UUID    `json:"account_id"`
	Balance   scalar.Decimal `json:"balance"`
	Currency  string         `json:"currency"`
	Version   uint32         `json:"version"`
	Tags      []string       `json:"tags,omitempty"`
	Stale     bool           `json:"stale"`
	ExpiresAt time.Time      `json:"expires_at"`
}
