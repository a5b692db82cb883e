package scenario

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/plenum/plenum/internal/form"
)

//go:embed examples/*.yaml
var exampleFiles embed.FS

// An Example is a scenario built into the package.
type Example struct {
	Name, Title string
	Source      string // the commented file
}

// Examples lists the built-in examples, sorted by name.
func Examples() (examples []Example) {
	entries, _ := exampleFiles.ReadDir("examples") // embedded, so it cannot fail
	for _, entry := range entries {
		source, _ := exampleFiles.ReadFile("examples/" + entry.Name())
		_, rest, _ := strings.Cut(string(source), "\ntitle: ")
		title, _, _ := strings.Cut(rest, "\n")
		examples = append(examples, Example{strings.TrimSuffix(entry.Name(), ".yaml"), strings.TrimSpace(title), string(source)})
	}
	return examples
}

// LoadExample loads a built-in example. An unknown name gives an error that suggests
// others and wraps [io/fs.ErrNotExist].
func LoadExample(name string, opts Options) (*Scenario, error) {
	examples := Examples()
	var names []string
	for _, e := range examples {
		names = append(names, e.Name)
	}
	i, err := form.Find("example", name, names)
	if err != nil {
		return nil, &Error{File: name, Err: noSuchExample{err}}
	}
	return Parse(names[i], []byte(examples[i].Source), opts)
}

type noSuchExample struct{ error }

func (noSuchExample) Unwrap() error { return fs.ErrNotExist }
