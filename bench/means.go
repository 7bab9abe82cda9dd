package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A bar is one direction of a race: our ratio to the fastest peer on each
// workload.
type bar struct {
	race      string
	direction direction
	peers     []string
	workloads []string
	ratios    []float64
}

func (b bar) mean() float64 { return geometricMean(b.ratios) }

// sets are the endings of the names of a headline's tables.
var sets = [...]string{"messages", "documents"}

// headlineTables gives a label and the start of its tables' names. The formats
// that most people use come first.
var headlineTables = [][2]string{
	{"JSON", "json"}, {"MessagePack", "msgpack"}, {"CBOR", "cbor"},
	{"JSON, generated", "generated-json"}, {"MessagePack, generated", "generated-msgpack"},
	{"Compact", "compact"}, {"Binc", "binc"}, {"Simple", "simple"},
}

// popular is how many of those the README gives.
const popular = 3

// A headline is one format's result, with a bar for each set and direction.
type headline struct {
	label string
	bars  [len(sets)][]bar
}

func (h headline) peers() string { return strings.Join(h.bars[0][0].peers, ", ") }

// headlines needs the reports of all the tables that it names.
func headlines(reports []report) []headline {
	return collect(headlineTables, func(t [2]string) headline {
		h := headline{label: t[0]}
		for i, set := range sets {
			h.bars[i] = named(reports, t[1]+"-"+set).bars
		}
		return h
	})
}

func meansOf(headlines []headline) grid {
	g := grid{{"Godwit", "against the faster of", "messages: encode", "decode", "documents: encode", "decode"}}
	for _, h := range headlines {
		means := collect(slices.Concat(h.bars[:]...), func(b bar) string { return roughly(b.mean()) })
		g.add(append([]string{h.label, h.peers()}, means...)...)
	}
	return g
}

// otherMeans returns a row for each table of ratios that is in no headline. A
// table of many races gets the range of their means.
func otherMeans(reports []report) grid {
	g := grid{{"Table", "encode", "decode"}}
	for _, r := range reports {
		inHeadline := func(t [2]string) bool {
			set, found := strings.CutPrefix(r.table.name, t[1]+"-")
			return found && slices.Contains(sets[:], set)
		}
		if len(r.bars) > 0 && !slices.ContainsFunc(headlineTables, inHeadline) {
			g.add(fmt.Sprintf("`%s`: %s", r.table.name, r.table.title), rangeOfMeans(r.bars, encoding), rangeOfMeans(r.bars, decoding))
		}
	}
	return g
}

func rangeOfMeans(bars []bar, d direction) string {
	means := collect(slices.DeleteFunc(slices.Clone(bars), func(b bar) bool { return b.direction != d }), bar.mean)
	if len(means) == 0 {
		return ""
	}
	least, most := roughly(slices.Min(means)), roughly(slices.Max(means))
	if least == most {
		return least
	}
	return least + " to " + most
}

// losses returns a row for each table in which another library wins a cell.
func losses(reports []report) grid {
	const shown = 3
	type cell struct {
		name  string
		ratio float64
	}
	g := grid{{"Table", "cells lost", "the worst"}}
	for _, r := range reports {
		var lost []cell
		total := 0
		for _, b := range r.bars {
			row := ""
			if b.race != r.table.name {
				row = b.race + " "
			}
			total += len(b.ratios)
			for i, ratio := range b.ratios {
				if ratio < 1 {
					lost = append(lost, cell{fmt.Sprintf("%s%s %s", row, b.workloads[i], b.direction), ratio})
				}
			}
		}
		if len(lost) > 0 && !r.table.inHouse {
			slices.SortFunc(lost, func(a, b cell) int { return cmp.Compare(a.ratio, b.ratio) })
			worst := collect(lost[:min(shown, len(lost))], func(c cell) string { return c.name + " " + times(c.ratio) })
			g.add("`"+r.table.name+"`", fmt.Sprintf("%d of %d", len(lost), total), strings.Join(worst, ", "))
		}
	}
	return g
}

// roughly formats a mean to the two digits that hold from run to run.
func roughly(ratio float64) string {
	if ratio < 1 {
		return times(ratio)
	}
	return fmt.Sprintf("%.1fx", ratio)
}
