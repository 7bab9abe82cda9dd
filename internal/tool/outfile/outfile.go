// Package outfile writes the file that a command line names, and changes
// nothing about it but its content.
//
// A regular file keeps its old content until all of the new has been written to
// a draft. The draft then takes the file's name if it can stand in for the file,
// and is copied into it otherwise. Anything else is written directly.
package outfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/godwit-codec/godwit/internal/tool/halt"
)

// A File is an output that [File.Finish] completes.
type File struct {
	name string   // as it was given
	file *os.File // the output itself, or its draft

	// These are set if there is a draft.
	final   string      // the name, with links followed
	old     fs.FileInfo // nil if the file is new
	beside  bool        // the draft is in the file's folder
	release func()
	busy    sync.Mutex // makes a signal wait while the draft is made or put in place
}

// IsReplaced reports whether writing to name would replace the content of a regular file.
func IsReplaced(name string) bool {
	info, err := os.Stat(name)
	_, isDescriptor := descriptorAt(follow(name))
	return err == nil && info.Mode().IsRegular() && !isDescriptor
}

// Create opens name for writing.
func Create(name string) (f *File, err error) {
	f = &File{name: name, final: follow(name)}
	d, isDescriptor := descriptorAt(f.final)
	f.old, err = os.Stat(name)
	switch {
	case isDescriptor:
		f.file, err = d.open(name)
	case err == nil && !f.old.Mode().IsRegular():
		f.file, err = os.OpenFile(name, os.O_WRONLY, 0)
	case err == nil, errors.Is(err, fs.ErrNotExist):
		err = f.startDraft()
	}
	if err != nil {
		return nil, f.failure("create", err)
	}
	return f, nil
}

func (f *File) startDraft() error {

	f.busy.Lock()
	f.release = halt.Catch(func() {
		f.busy.Lock() // for good, since the program ends
		f.discard()
	})
	err := f.createDraft()
	f.busy.Unlock()
	if err != nil {
		f.release()
	}
	return err
}

func (f *File) createDraft() (err error) {
	mode := fs.FileMode(0o666)
	if f.old != nil {
		mode = 0o600 // until it has the file's owner
	}
	dir, _ := filepath.Split(f.final)
	f.file, err = os.OpenFile(dir+".godwit-"+rand.Text()[:10], os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	f.beside = err == nil
	if err != nil && f.old != nil { // a file may be writable though its folder is not
		f.file, err = os.CreateTemp("", "godwit-*")
	}
	return err
}

// discard removes the draft, if there is one.
func (f *File) discard() {
	if f.file != nil {
		f.file.Close()
		os.Remove(f.file.Name())
	}
}

// Direct returns the open output, or nil if a draft is written in its place.
func (f *File) Direct() *os.File {
	if f.release != nil {
		return nil
	}
	return f.file
}

// Write implements io.Writer.
func (f *File) Write(b []byte) (int, error) {
	n, err := f.file.Write(b)
	return n, f.failure("write", err)
}

// Finish ends the output, given the outcome of the work, and returns the first
// error. If the work has failed, a regular file stays as it was.
func (f *File) Finish(outcome error) error {
	if f.release == nil {
		return cmp.Or(outcome, f.file.Close())
	}
	defer f.release()
	f.busy.Lock()
	defer f.busy.Unlock()
	if outcome != nil {
		f.discard()
		return outcome
	}
	standsIn := f.old == nil || f.beside && imitate(f.file, f.final, f.old)
	if err := cmp.Or(f.file.Sync(), f.file.Close()); err != nil {
		f.discard()
		return f.failure("write", err)
	}
	if standsIn {
		err := os.Rename(f.file.Name(), f.final)
		if err == nil {
			return nil
		} else if f.old == nil {
			f.discard()
			return f.failure("create", err)
		}
		// A file that is mounted by itself, as in a container, cannot be renamed over.
	}
	return f.copyDraft()
}

// copyDraft overwrites the file with the draft. If that fails on the way, the
// draft is the only whole copy, and stays.
func (f *File) copyDraft() error {
	draft, err := os.Open(f.file.Name())
	if err != nil {
		f.discard()
		return err
	}
	target, err := os.OpenFile(f.final, os.O_WRONLY, 0)
	if err != nil {
		draft.Close()
		f.discard()
		return f.failure("write", err)
	}
	size, err := io.Copy(target, draft)
	if err == nil {
		err = target.Truncate(size)
	}
	if f.old.Mode()&(fs.ModeSetuid|fs.ModeSetgid) != 0 {
		_ = target.Chmod(f.old.Mode()) // writing clears those bits, and only the owner may set them
	}
	err = cmp.Or(err, target.Sync(), target.Close(), draft.Close())
	if err != nil {
		whole := f.file.Name()
		f.file = nil
		return fmt.Errorf("%w; the whole output is in %s", f.failure("write", err), whole)
	}
	f.discard()
	return nil
}

// failure returns err, which may be nil or about the draft, as an error about the output.
func (f *File) failure(op string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: f.name, Err: cmp.Or(errors.Unwrap(err), err)}
}
