// Package testtypes holds the types that the cross-format tests use. They are
// outside the test files so that generated code can cover them.
package testtypes

// Ferry has an omitted field in the middle, two embeddings deep.
type (
	Ferry struct {
		Boat
		Port string
	}
	Boat struct {
		Hull
		Crew []string `json:",omitempty"`
	}
	Hull struct{ Len int }
)

// CrewFirst and CrewLast have the omitted field at either end.
type (
	CrewFirst struct {
		Staff
		Hull
		Port string
	}
	CrewLast struct {
		Hull
		Port string
		Staff
	}
	Staff struct {
		Crew []string `json:",omitempty"`
	}
)

// Pin embeds a pointer between two fields.
type (
	Pin struct {
		A int
		*Geo
		Z int
	}
	Geo struct{ Lat, Lon int }
)

// Rivals has a name won by depth, one won by a tag and one that is tied.
type (
	Rivals struct {
		Left
		Right
		Depth int
	}
	Left  struct{ Depth, Tagged, Tied int }
	Right struct {
		Other int `json:"Tagged"`
		Tied  int
	}
)

// Shy embeds unexported structs.
type (
	Shy struct {
		inner
		*locked
	}
	inner  struct{ Open int }
	locked struct{ Shut int }
)

// NewShy returns a Shy with both structs.
func NewShy(open, shut int) Shy { return Shy{inner{open}, &locked{shut}} }

// Row is the plainest struct.
type Row struct{ A, B int }

// Cased has names that differ only in case.
type Cased struct {
	Upper  int `json:"KEY"`
	Lower  int `json:"key"`
	Kelvin int
}

// Names has each way to name a field or leave it out.
type Names struct {
	Renamed int `json:"new"`
	Hidden  int `json:"-"`
	Dash    int `godwit:"-,"`
	Kept    int `json:",omitempty"`
}

// Tags has each field named by fewer keys than the last.
type Tags struct {
	A int `godwit:"godwit" json:"a" cbor:"a" msgpack:"a" map:"a" codec:"a" db:"db"`
	B int `json:"json1" cbor:"cbor" msgpack:"msgpack" map:"map" codec:"codec1"`
	C int `json:"json2" codec:"codec2"`
	D int `json:"json3"`
}

// Quoted has the option string.
type Quoted struct {
	N int `json:",string"`
}

// Empties has omitempty on what is and is not empty.
type Empties struct {
	Bool    bool           `json:",omitempty"`
	Int     int            `json:",omitempty"`
	Float   float64        `json:",omitempty"`
	String  string         `json:",omitempty"`
	Slice   []int          `json:",omitempty"`
	Map     map[string]int `json:",omitempty"`
	Pointer *int           `json:",omitempty"`
	Any     any            `json:",omitempty"`
	None    [0]int         `json:",omitempty"`
	Grade   Grade          `json:",omitempty"`
	Struct  Hull           `json:",omitempty"`
}

// Zeros has omitzero.
type Zeros struct {
	Slice  []int  `json:",omitzero"`
	Struct Hull   `json:",omitzero"`
	Array  [2]int `json:",omitzero"`
	Odd    Odd    `json:",omitzero"`
	OddPtr *Odd   `json:",omitzero"`
}

// Odd counts as zero when it is even.
type Odd int

// IsZero reports whether o is even.
func (o *Odd) IsZero() bool { return *o%2 == 0 }

// Switch has a pointer whose target may be zero.
type Switch struct {
	On *bool `json:",omitempty"`
	N  int
}

// List, Even, Uneven and Chain are recursive.
type (
	List struct {
		V    int
		Next *List `json:",omitempty"`
	}
	Even   struct{ Odds []Uneven }
	Uneven struct{ Evens map[string]*Even }
	Chain  struct {
		*Chain
		V int
	}
	// Deep nests through a slice.
	Deep struct{ In []Deep }
)

// These are shaped like a pointer, so an interface holds them directly.
type (
	OnePointer struct{ P *int }
	OneMap     struct{ M map[string]int }
	Padded     struct {
		_ struct{}
		P *int
	}
)

// Box gives any type a struct to be a field of.
type Box[T any] struct{ V T }

// Collections has one of each kind that can be nil or empty.
type Collections struct {
	Ints  []int
	Bytes []byte
	Map   map[string]int
}

// Counter has integer keys.
type Counter struct{ Hits map[uint16]bool }

// Directory leads to the path users[2].address.zip.
type (
	Directory struct {
		Users []User `json:"users"`
	}
	User struct {
		Name    string         `json:"name,omitempty"`
		Address *Address       `json:"address,omitempty"`
		Scores  map[string]int `json:"scores,omitempty"`
		ByYear  map[int]int    `json:"by_year,omitempty"`
	}
	Address struct {
		Zip uint16 `json:"zip"`
	}
)

// Targets has a list whose elements may name the places to decode into.
type Targets struct{ List []any }
