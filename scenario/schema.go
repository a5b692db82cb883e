package scenario

import "github.com/plenum/plenum/internal/form"

//go:generate go test -run TestSchemaIsFresh -update

// Schema returns the JSON Schema of a scenario file, for editors.
func Schema() []byte { return form.Describe[scenarioSpec]("Plenum scenario") }
