package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/plenum/plenum/internal/report"
	"github.com/plenum/plenum/internal/study"
	"github.com/plenum/plenum/scenario"
)

// mostRead is more than a scenario may hold, so one that is cut here is refused as too large.
const mostRead = 256 << 20

// varied is a scenario that a command runs many times.
type varied struct {
	source
	For     string `placeholder:"TIME" help:"How long each run lasts (default: the scenario's duration, or 60s)."`
	Until   string `placeholder:"steady" help:"End each run once its probes have settled. --for is then the longest wait (default: 100cycles)."`
	Threads int    `placeholder:"N" help:"Runs to make at once (default: one for each core). The result is the same."`
}

// loader reads the file once, so that an edit cannot reach some runs and not others. It prints the
// warnings of the first scenario that it loads. The identity holds all that the user gave and that bears on a run.
func (v varied) loader() (_ study.Loader, identity string, err error) {
	if err := cmp.Or(checkUntil(v.Until), checkThreads(v.Threads)); err != nil {
		return nil, "", err
	}
	opts := scenario.Options{Duration: v.For, UntilSteady: v.Until != ""}
	if opts.Set, err = parseAssignments(v.Set); err != nil {
		return nil, "", err
	}
	if opts.MemoryLimit, err = v.bytes(); err != nil {
		return nil, "", err
	}
	text, err := v.text()
	if err != nil {
		return nil, "", err
	}
	load := study.FromText(v.File, text, opts)
	var warn sync.Once
	return func(set map[string]string) (*scenario.Scenario, error) {
		s, err := load(set)
		if err == nil {
			warn.Do(func() {
				for _, warning := range s.Warnings() {
					tell("warning: %s", warning)
				}
				if unknown := report.DescribeUnknownTypes(s); unknown != "" {
					tell("warning: %s", unknown)
				}
			})
		}
		return s, err
	}, fmt.Sprintf("%q %q %q %t", strings.ReplaceAll(string(text), "\r", ""), opts.Set, v.For, opts.UntilSteady), nil
}

func (v varied) text() (text []byte, err error) {
	if isBareName(v.File) {
		example, err := findExample(v.File)
		return []byte(example.Source), err
	}
	file, err := os.Open(v.File)
	if err != nil {
		return nil, err
	}
	text, err = io.ReadAll(io.LimitReader(file, mostRead))
	return text, cmp.Or(err, file.Close())
}
