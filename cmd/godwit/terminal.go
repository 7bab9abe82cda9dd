package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// isTerminal reports whether stream is a terminal.
func isTerminal(stream any) bool {
	info := statOf(stream)
	return info != nil && info.Mode()&os.ModeCharDevice != 0 && isTerminalDevice(stream.(*os.File))
}

// statOf describes stream, or returns nil if it is no file.
func statOf(stream any) os.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}

// A progress is a line on a terminal that says how much has been read. It
// appears only once the work has taken a while.
type progress struct {
	terminal    io.Writer // nil if there is none
	hidden      bool      // the terminal is taking the output
	done, total int64     // total is 0 if it is not known
	due         time.Time
	width       int // of the line that is showing
}

const progressDelay, progressInterval = time.Second, 200 * time.Millisecond

func newProgress(stderr io.Writer, source io.Reader) progress {
	p := progress{due: time.Now().Add(progressDelay)}
	if isTerminal(stderr) && !isTerminal(source) {
		p.terminal = stderr
	}
	if info := statOf(source); info != nil && info.Mode().IsRegular() {
		p.total = info.Size()
	}
	return p
}

// add counts n more bytes. A read of none, as at the end, takes the line away.
func (p *progress) add(n int) {
	p.done += int64(n)
	if n == 0 {
		p.clear()
	}
	if n == 0 || p.terminal == nil || p.hidden || time.Now().Before(p.due) {
		return
	}
	line := fmt.Sprintf("read %.1f MB", float64(p.done)/1e6)
	if p.total >= p.done {
		line += fmt.Sprintf(" of %.1f MB (%d%%)", float64(p.total)/1e6, 100*p.done/p.total)
	}
	p.width, p.due = max(p.width, len(line)), time.Now().Add(progressInterval)
	fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprint(p.terminal, "\r", strings.Repeat(" ", p.width), "\r")
		p.width = 0
	}
}
