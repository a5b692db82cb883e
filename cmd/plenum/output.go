package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// outputs are a command's files. Each is written under a temporary name beside its place and renamed once all
// are complete, so an error leaves what was there before.
type outputs struct {
	input   string
	resumed string // a save, which only another may replace
	files   []*output
	err     error // of the first create that failed
}

type output struct {
	flag, path string // as the user gave them
	target     string // with links followed
	file       *os.File
	direct     bool // a device or a pipe, which cannot be replaced by renaming
}

// inputExtensions are those of the maps and rules that a scenario can name, which are never written to.
var inputExtensions = []string{".yaml", ".yml", ".dmm", ".tmx", ".tmj", ".tsx", ".tsj", ".ldtk", ".ldtkl"}

// create opens the file that a flag names, so that a bad path is found before any work is done.
// It returns nil if the flag is not given or there is an error, which it keeps in o.err.
func (o *outputs) create(flag, path string) io.Writer {
	if path == "" || o.err != nil {
		return nil
	}
	out := &output{flag: flag, path: path, target: resolve(path)}
	if o.err = out.explain(o.checkClashes(out)); o.err != nil {
		return nil
	}
	o.files = append(o.files, out)
	if o.err = out.explain(out.open()); o.err != nil {
		return nil
	}
	return out
}

// outputExtensions are those of the files that flags of the same names write.
var outputExtensions = []string{".csv", ".png", ".gif", ".html"}

func (o *outputs) checkClashes(out *output) error {
	ext := strings.ToLower(filepath.Ext(out.target))
	switch {
	case out.path == "-":
		return errors.New("standard output carries the summary; name a file")
	case sameFile(out.target, o.input) || out.flag != "--save" && sameFile(out.target, o.resumed):
		return errors.New("that is the input file")
	case slices.Contains(inputExtensions, ext):
		return errors.New("that is the name of a scenario or a map, which is never overwritten")
	}
	for _, other := range o.files {
		// Letter case is ignored, as it is by the usual file systems of Windows and macOS.
		if !other.direct && (strings.EqualFold(other.target, out.target) || sameFile(other.target, out.target)) {
			return fmt.Errorf("%s writes the same file", other.flag)
		}
	}
	if slices.Contains(outputExtensions, ext) && out.flag != "--"+ext[1:] {
		return fmt.Errorf("a %s file is written by --%s", ext, ext[1:])
	}
	return nil
}

// resolve follows links as far as the path exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (out *output) open() error {
	old, err := os.Stat(out.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if os.IsPathSeparator(out.path[len(out.path)-1]) || old != nil && old.IsDir() {
		return errors.New("that is a directory; name a file")
	}
	if old != nil { // opening it, without emptying it, proves that it may be written
		existing, err := os.OpenFile(out.path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		if !old.Mode().IsRegular() {
			out.file, out.direct = existing, true
			return nil
		}
		if err := existing.Close(); err != nil {
			return err
		}
	}
	temporary := filepath.Join(filepath.Dir(out.target), ".plenum-"+rand.Text()+".tmp")
	if out.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil || old == nil {
		return err
	}
	return out.file.Chmod(old.Mode().Perm())
}

func (out *output) Write(data []byte) (int, error) {
	n, err := out.file.Write(data)
	return n, out.explain(err)
}

// explain names the user's path in an error, in place of the temporary one.
func (out *output) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s %s: %w", out.flag, out.path, err)
}

// commit puts every file in its place.
func (o *outputs) commit() error {
	for _, out := range o.files {
		var err error
		if !out.direct {
			err = out.file.Sync()
		}
		if err = cmp.Or(err, out.file.Close()); err != nil {
			return out.explain(err)
		}
	}
	for _, out := range o.files {
		if out.direct {
			continue
		}
		if err := os.Rename(out.file.Name(), out.target); err != nil {
			return out.explain(err)
		}
	}
	o.files = nil
	return nil
}

// discard removes what has not been committed. The command is already failing, so errors here add nothing.
func (o *outputs) discard() {
	for _, out := range o.files {
		if out.file == nil {
			continue
		}
		_ = out.file.Close()
		if !out.direct {
			_ = os.Remove(out.file.Name())
		}
	}
}
