package workload

import "time"

// Sparse is a list of wide structs that are mostly empty.
type Sparse struct {
	Rows []Wide `json:"rows"`
}

// Wide has forty optional fields.
type Wide struct {
	ID       int64    `json:"id,omitempty"`
	Kind     string   `json:"kind,omitempty"`
	Owner    string   `json:"owner,omitempty"`
	Title    string   `json:"title,omitempty"`
	Summary  string   `json:"summary,omitempty"`
	Parent   *int64   `json:"parent,omitempty"`
	Priority int      `json:"priority,omitempty"`
	State    string   `json:"state,omitempty"`
	Created  int64    `json:"created,omitempty"`
	Updated  int64    `json:"updated,omitempty"`
	Deleted  bool     `json:"deleted,omitempty"`
	Pinned   bool     `json:"pinned,omitempty"`
	Score    float64  `json:"score,omitempty"`
	Weight   float64  `json:"weight,omitempty"`
	Labels   []string `json:"labels,omitempty"`
	Watchers []int64  `json:"watchers,omitempty"`
	Locale   string   `json:"locale,omitempty"`
	Region   string   `json:"region,omitempty"`
	Zone     string   `json:"zone,omitempty"`
	Host     string   `json:"host,omitempty"`
	Port     uint16   `json:"port,omitempty"`
	Path     string   `json:"path,omitempty"`
	Method   string   `json:"method,omitempty"`
	Status   int      `json:"status,omitempty"`
	Retries  int      `json:"retries,omitempty"`
	Timeout  int64    `json:"timeout,omitempty"`
	Quota    uint64   `json:"quota,omitempty"`
	Used     uint64   `json:"used,omitempty"`
	Hidden   bool     `json:"hidden,omitempty"`
	Locked   bool     `json:"locked,omitempty"`
	Origin   string   `json:"origin,omitempty"`
	Target   string   `json:"target,omitempty"`
	Ratio    float64  `json:"ratio,omitempty"`
	Margin   float64  `json:"margin,omitempty"`
	Aliases  []string `json:"aliases,omitempty"`
	Groups   []int64  `json:"groups,omitempty"`
	Note     *string  `json:"note,omitempty"`
	Version  uint32   `json:"version,omitempty"`
	Checksum uint32   `json:"checksum,omitempty"`
	Expires  int64    `json:"expires,omitempty"`
}

// Maps is a list of many small maps.
type Maps struct {
	Labels []map[string]string `json:"labels"`
	Counts []map[string]int    `json:"counts"`
}

// Integers has a slice of every integer width but uint8, which is a byte string.
type Integers struct {
	Int8   []int8   `json:"int8"`
	Int16  []int16  `json:"int16"`
	Int32  []int32  `json:"int32"`
	Int64  []int64  `json:"int64"`
	Uint16 []uint16 `json:"uint16"`
	Uint32 []uint32 `json:"uint32"`
	Uint64 []uint64 `json:"uint64"`
}

// Times is a list of instants.
type Times struct {
	At []time.Time `json:"at"`
}

// Blobs is a list of byte strings, short and long.
type Blobs struct {
	Parts [][]byte `json:"parts"`
}

// Dynamic holds a tree of maps, slices and scalars with no declared type.
type Dynamic struct {
	Value any `json:"value"`
}
