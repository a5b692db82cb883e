package mapfile

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Files reads by the operating system's paths: from FS or, if that is nil, from the disk.
type Files struct{ FS fs.FS }

// Open opens a file for reading.
func (f Files) Open(path string) (fs.File, error) {
	if f.FS == nil {
		return os.Open(path)
	}
	return f.FS.Open(slashed(path))
}

// Stat describes a file. On disk it does not open it, which could block on a pipe.
func (f Files) Stat(path string) (fs.FileInfo, error) {
	if f.FS == nil {
		return os.Stat(path)
	}
	return fs.Stat(f.FS, slashed(path))
}

func slashed(path string) string { return filepath.ToSlash(filepath.Clean(path)) }
