//go:build plots

// Gen runs every check, and writes validation.md and its plots to the folder that it is given.
// Its build tag keeps the plotting library out of ordinary builds.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/plenum/plenum/internal/verify"
)

const plotFolder = "img/validation"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen DOCS")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(docs string) error {
	results, err := verify.Run(context.Background(), verify.Topics())
	if err != nil {
		return err
	}
	if !verify.Summarise(results).Passed {
		return errors.New("a check fails: run plenum verify")
	}
	plots := filepath.Join(docs, plotFolder)
	if err := errors.Join(os.RemoveAll(plots), os.MkdirAll(plots, 0o755)); err != nil {
		return err
	}
	for _, r := range results {
		for _, p := range r.Plots {
			svg, err := drawPlot(p)
			if err == nil {
				err = os.WriteFile(filepath.Join(plots, p.Name+".svg"), svg, 0o644)
			}
			if err != nil {
				return err
			}
		}
	}
	return os.WriteFile(filepath.Join(docs, "validation.md"), page(results), 0o644)
}
