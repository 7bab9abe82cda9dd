// Package halt lets a command tidy up when a signal tells it to stop.
package halt

import (
	"os"
	"os/signal"
)

// Catch sees to it that a signal which would end the program first calls tidy.
// The program then exits with the status that a shell reports for the signal. A
// signal that is ignored, as under nohup, stays so.
//
// Calling release ends that. It does not return if a signal has come.
func Catch(tidy func()) (release func()) {
	caught, released := make(chan os.Signal, 1), make(chan struct{})
	for s := range statuses {
		if !signal.Ignored(s) {
			signal.Notify(caught, s)
		}
	}
	go func() {
		if s, ok := <-caught; ok {
			tidy()
			os.Exit(statuses[s])
		}
		close(released)
	}()
	return func() {
		signal.Stop(caught)
		close(caught)
		<-released
	}
}
