package random

import "time"

// These types have what random ones seldom do. The test that generates code adds Wide,
// which has more fields than a pass takes.
type (
	Demanding struct {
		ID     int               `godwit:"id,required"`
		Name   string            `godwit:"name,omitempty"`
		Labels map[string]string `godwit:"labels"`
		Ranks  map[int16]float64 `godwit:"ranks,omitempty"`
		Parts  map[string]Part   `godwit:"parts"`
		Next   *Demanding        `godwit:"next,omitempty"`
		Loose  map[string]any    `godwit:"loose"`
		At     time.Time         `godwit:"at"`
		Last   bool              `godwit:"last,required"`
	}
	Part struct {
		A     string   `godwit:"1,keyasint"`
		B     *int     `godwit:"2,keyasint,omitempty"`
		Words []string `godwit:"words"`
	}
	Labels     map[string]string
	Collecting struct {
		A, B string
		Rest map[string]int `godwit:",unknown"`
	}
)
