package message

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/godwit-codec/godwit/bench/workload/scalar"
)

// Variety is how many different values [Values] makes of a message.
const Variety = 16

// Values returns the same values on every call, each made by build.
func Values[T any](build func(Dice) T) []*T {
	d := Dice{rand.New(rand.NewPCG(3, 4))}
	return list(Variety, func() *T { return new(build(d)) })
}

// Dice make the random choices of a message.
type Dice struct{ *rand.Rand }

func list[E any](n int, element func() E) []E {
	s := make([]E, n)
	for i := range s {
		s[i] = element()
	}
	return s
}

// sometimes returns v once in n times, and otherwise the zero value.
func sometimes[V any](d Dice, n int, v V) (result V) {
	if d.oneIn(n) {
		result = v
	}
	return result
}

// subset returns a new map with least to most of the entries, which are
// key-value pairs.
func subset[V any](d Dice, least, most int, entries []entry[V]) map[string]V {
	m := map[string]V{}
	for _, i := range d.Perm(len(entries))[:d.between(least, most)] {
		m[entries[i].key] = entries[i].value
	}
	return m
}

type entry[V any] struct {
	key   string
	value V
}

func (d Dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d Dice) between(least, most int) int { return least + d.IntN(most-least+1) }

func (d Dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

// magnitude returns a positive number of up to the given count of bits, with
// every count equally likely.
func (d Dice) magnitude(bits int) int64 { return 1 + d.Int64N(1<<d.between(1, bits)-1) }

func (d Dice) bytes(n int) []byte { return list(n, func() byte { return byte(d.Uint32()) }) }

func (d Dice) hex(digits int) string { return hex.EncodeToString(d.bytes(digits))[:digits] }

func (d Dice) uuid() scalar.UUID { return scalar.UUID(d.bytes(16)) }

// instant has microseconds, as a database's times do, since some peers keep no more.
func (d Dice) instant() time.Time { return time.UnixMicro(1.7e15 + d.Int64N(6e13)).UTC() }

func (d Dice) second() time.Time { return d.instant().Truncate(time.Second) }

// money returns an amount with two decimals, below limit.
func (d Dice) money(limit int) float64 { return float64(d.IntN(limit*100)) / 100 }

func (d Dice) address() string {
	return fmt.Sprintf("10.%d.%d.%d", d.IntN(256), d.IntN(256), d.IntN(256))
}

func (d Dice) service() string {
	return d.pick("checkout", "search", "billing-api", "auth", "inventory-sync", "web-frontend", "notifications")
}

func (d Dice) region() string { return d.pick("eu-west-1", "us-east-2", "ap-southeast-2", "sa-east-1") }

func (d Dice) version() string { return fmt.Sprintf("%d.%d.%d", d.IntN(4), d.IntN(30), d.IntN(12)) }

func (d Dice) path() string {
	return fmt.Sprintf("/api/v%d/%s/%d", d.between(1, 3), d.pick("users", "orders", "carts", "subscriptions"), d.magnitude(30))
}

func (d Dice) userAgent() string {
	return d.pick("Go-http-client/2.0", "curl/8.5.0", "okhttp/4.12.0",
		"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
		"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Safari/537.36")
}

// person returns a name, which now and then is not ASCII.
func (d Dice) person() string {
	return d.pick("Marguerite", "Li", "Oluwaseun", "Tom", "Priya", "José", "Anna", "Mohammed") + " " +
		d.pick("Okafor", "Nguyen", "Smith", "Müller", "Kowalczyk", "Ito", "Fernandes", "van der Berg")
}

var vocabulary = strings.Fields(`the a of to for with from after request order payment cache retry failed completed
	connection upstream timeout user account queue blue large steel cotton wireless travel kitchen organic set
	replica scheduled window storage release tool library simple fast client`)

func (d Dice) word() string { return d.pick(vocabulary...) }

func (d Dice) words(least, most int) string {
	return strings.Join(list(d.between(least, most), d.word), " ")
}

// embeddedJSON returns the text of an object, as it is often carried in a string.
func (d Dice) embeddedJSON(least, most int) string {
	members := list(d.between(least, most), func() string { return fmt.Sprintf("%q:%q", d.word(), d.words(1, 4)) })
	return fmt.Sprintf(`{"id":%d,%s}`, d.magnitude(40), strings.Join(members, ","))
}
