package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartWidth = 900
	chartTop   = 104
	plotLeft   = 275 // of the first set's panel
	plotWidth  = 240
	panelPitch = 320
	barPitch   = 20
	groupPitch = 2*barPitch + 14
)

const chartStyle = `<style>
text{font-family:system-ui,sans-serif;font-size:13px;fill:#1f2328}.note{font-size:12px;fill:#59636e}.name{font-weight:600}
.page{fill:#fff}.rule{stroke:#d1d9e0}.par{stroke:#1f2328}.encode{fill:#8cb8e8}.decode{fill:#f0b878}
.win{fill:#1f2328}.loss{fill:#cf222e}
@media(prefers-color-scheme:dark){text,.win{fill:#f0f6fc}.note{fill:#9198a1}.page{fill:#0d1117}
.rule{stroke:#3d444d}.par{stroke:#f0f6fc}.encode{fill:#2f6cb3}.decode{fill:#a8651a}.loss{fill:#ff7b72}}
</style>
`

// chart draws a panel for each set, with the geometric mean of each bar and a dot
// for each workload. The scale is logarithmic and bars start from parity, so a
// loss points left.
func chart(headlines []headline) string {
	height := chartTop + len(headlines)*groupPitch + 10
	low, high := 0.5, 2.0
	for _, h := range headlines {
		for _, b := range slices.Concat(h.bars[:]...) {
			low, high = min(low, slices.Min(b.ratios)), max(high, slices.Max(b.ratios))
		}
	}
	first, last := math.Floor(math.Log2(low)), math.Ceil(math.Log2(high))

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	text := func(class, anchor string, x float64, y int, s string) {
		draw(`<text class="%s" text-anchor="%s" x="%.1f" y="%d">%s</text>`, class, anchor, x, y, html.EscapeString(s))
	}
	draw(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`, chartWidth, height)
	svg.WriteString(chartStyle)
	draw(`<rect class="page" width="100%%" height="100%%"/>`)
	text("name", "start", 16, 26, "Godwit's speed as a multiple of the fastest peer's")
	text("note", "start", 16, 44, "A bar is a geometric mean and a dot is one workload. Left of 1x, the peer wins.")
	for i, h := range headlines {
		y := chartTop + i*groupPitch
		text("name", "start", 16, y+13, h.label)
		text("note", "start", 16, y+33, "against "+h.peers())
		for j, b := range h.bars[0] {
			text("note", "end", plotLeft-10, y+j*barPitch+13, string(b.direction))
		}
	}

	for panel, set := range sets {
		left := float64(plotLeft + panel*panelPitch)
		x := func(ratio float64) float64 { return left + (math.Log2(ratio)-first)/(last-first)*plotWidth }
		text("name", "middle", left+plotWidth/2, chartTop-32, "On "+set)
		for power := first; power <= last; power++ {
			class, ratio := "rule", math.Exp2(power)
			label := fmt.Sprintf("%gx", ratio)
			if power == 0 {
				class = "par"
			} else if power < 0 {
				label = fmt.Sprintf("1/%g", 1/ratio)
			}
			draw(`<path class="%s" d="M%.1f %dV%d"/>`, class, x(ratio), chartTop-8, height-16)
			text("note", "middle", x(ratio), chartTop-14, label)
		}
		for i, h := range headlines {
			for j, b := range h.bars[panel] {
				y, mean := chartTop+i*groupPitch+j*barPitch, b.mean()
				draw(`<rect class="%s" x="%.1f" y="%d" width="%.1f" height="16"/>`, b.direction, min(x(1), x(mean)), y, math.Abs(x(mean)-x(1)))
				for _, ratio := range b.ratios {
					class := "win"
					if ratio < 1 {
						class = "loss"
					}
					draw(`<circle class="%s" cx="%.1f" cy="%d" r="2"/>`, class, x(ratio), y+8)
				}
				text("name", "end", left+plotWidth+48, y+13, roughly(mean))
			}
		}
	}
	draw(`</svg>`)
	return svg.String()
}
