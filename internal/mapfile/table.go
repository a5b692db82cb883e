package mapfile

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Classes of turf, then of object.
const (
	classSpace = "space"
	classWall  = "wall"
	classFloor = "floor"
	classHole  = "hole"

	classNone      = "none"
	classDoor      = "door"
	classFalseWall = "false_wall"
	classWindoor   = "windoor"
	classFiredoor  = "firedoor"
	classWindow    = "window"
	classSpawner   = "window_spawner"
	classBlocker   = "blocker"
	classCanister  = "canister"
)

var (
	turfClasses     = []string{classSpace, classWall, classFloor, classHole}
	blockingClasses = []string{classDoor, classFalseWall, classWindoor, classFiredoor, classWindow, classSpawner, classBlocker}
	plumbingClasses = []string{"pipe", "vent", "scrubber", "other_atmos", classCanister}
	objectClasses   = slices.Concat(blockingClasses, plumbingClasses, []string{classNone})
)

// BYOND's directions, which are bits.
const (
	dirNorth = 1
	dirSouth = 2
	dirEast  = 4
	dirWest  = 8
	dirUp    = 16
	dirDown  = 32
)

var clockwise = [...]int{dirNorth, dirEast, dirSouth, dirWest}

var directions = map[string]int{
	"north": dirNorth, "south": dirSouth, "east": dirEast, "west": dirWest,
	"northeast": dirNorth | dirEast, "northwest": dirNorth | dirWest,
	"southeast": dirSouth | dirEast, "southwest": dirSouth | dirWest,
}

// shapes gives the edges that each value of `blocks` closes, in quarter turns
// clockwise from the way the object faces.
var shapes = map[string][]int{
	"cell": nil, "edge": {0}, "opposite_edges": {0, 2}, "three_edges": {0, 1, 3}, "all_edges": {0, 1, 2, 3},
}

const (
	roomTemperature = 293.15 // K
	noSubstance     = "none" // in `gases`: the game has this gas and the rule set does not
	anySegments     = "/**/"
	maxDoorWidth    = 16 // cells
)

// rule is one line of a table. Whatever it leaves out is inherited.
type rule struct {
	Class       string              `yaml:"class"`
	Guess       bool                `yaml:"guess"`
	Material    string              `yaml:"material"`
	Gas         *map[string]float64 `yaml:"gas"`
	Temperature *float64            `yaml:"temperature"`
	Hole        *bool               `yaml:"hole"`
	Blocks      string              `yaml:"blocks"`
	Dir         string              `yaml:"dir"`
	Open        *bool               `yaml:"open"`
	Shutter     *bool               `yaml:"shutter"`
	Width       *int                `yaml:"width"`
	Across      *bool               `yaml:"across"`
	Warning     string              `yaml:"warning"`

	Plumbing machineRule `yaml:",inline"`
}

// traits is what the rules that match one type add up to.
type traits struct {
	class, material, warning string
	guess                    bool
	gas                      map[string]float64 // mol, by the game's name or the substance's
	temperature              float64            // K
	hole                     bool
	edges                    []int // see shapes
	dir, width               int
	open, shutter, across    bool
	machineTraits
}

func (t *traits) apply(r rule) {
	if r.Class != "" {
		t.class, t.guess, t.warning = r.Class, false, ""
	}
	t.guess = t.guess || r.Guess
	t.material = cmp.Or(r.Material, t.material)
	t.warning = cmp.Or(r.Warning, t.warning)
	t.dir = cmp.Or(directions[r.Dir], t.dir)
	if r.Blocks != "" {
		t.edges = shapes[r.Blocks]
	}
	setIfGiven(&t.gas, r.Gas)
	setIfGiven(&t.temperature, r.Temperature)
	setIfGiven(&t.hole, r.Hole)
	setIfGiven(&t.open, r.Open)
	setIfGiven(&t.shutter, r.Shutter)
	setIfGiven(&t.width, r.Width)
	setIfGiven(&t.across, r.Across)
	t.machineTraits.apply(&r.Plumbing)
}

func setIfGiven[T any](dst, value *T) {
	if value != nil {
		*dst = *value
	}
}

// segmentRule applies to the types under a prefix that have a given segment.
type segmentRule struct {
	under string
	rule
}

// table is the files of one codebase, merged.
type table struct {
	codebase   string
	signs      []string
	materials  []string
	gases      map[string]string // the game's name, or a substance's own, to the substance
	gasNumbers map[int]string
	synonyms   map[string]string // a variable, to the setting that it stands for
	byPrefix   map[string][]rule
	bySegment  map[string][]segmentRule
}

func newTable(codebase string, files []*tableFile) *table {
	t := &table{
		codebase:   codebase,
		gases:      map[string]string{},
		gasNumbers: map[int]string{},
		synonyms:   map[string]string{},
		byPrefix:   map[string][]rule{},
		bySegment:  map[string][]segmentRule{},
	}
	for _, f := range files {
		if f.Codebase == "" || strings.EqualFold(f.Codebase, codebase) {
			t.add(f)
		}
	}
	return t
}

func (t *table) add(f *tableFile) {
	t.signs = append(t.signs, f.Signs...)
	t.materials = append(t.materials, f.Materials...)
	for _, name := range f.Substances {
		t.gases[name] = name
	}
	maps.Copy(t.gases, f.Gases)
	maps.Copy(t.gasNumbers, f.GasNumbers)
	maps.Copy(t.synonyms, f.Synonyms)
	// Sorted, so that of two patterns with one segment the longer comes later and wins.
	for _, pattern := range slices.Sorted(maps.Keys(f.Types)) {
		if under, segment, found := strings.Cut(pattern, anySegments); found {
			t.bySegment[segment] = append(t.bySegment[segment], segmentRule{under, f.Types[pattern]})
		} else {
			t.byPrefix[pattern] = append(t.byPrefix[pattern], f.Types[pattern])
		}
	}
}

// classify applies the matching rules from the root of the path to its end, so
// that the longest match wins.
func (t *table) classify(path string) traits {
	result := traits{class: classNone, material: "inert", temperature: roomTemperature, dir: dirSouth, width: 1}
	end := 0
	for segment := range strings.SplitSeq(path[1:], "/") {
		for _, r := range t.bySegment[segment] {
			if isUnder(path[:end], r.under) {
				result.apply(r.rule)
			}
		}
		end += 1 + len(segment)
		for _, r := range t.byPrefix[path[:end]] {
			result.apply(r)
		}
	}
	return result
}

// isUnder reports whether path starts with the whole segments of prefix.
func isUnder(path, prefix string) bool {
	return strings.HasPrefix(path, prefix) && (len(path) == len(prefix) || path[len(prefix)] == '/')
}

//go:embed tables/*.yaml
var tableFS embed.FS

// Codebases returns the names that [Options.Codebase] accepts.
func Codebases() []string { return []string{"paradise", "chomp", "goonstation", "tg"} }

var builtinFiles = sync.OnceValues(func() ([]*tableFile, error) {
	var files []*tableFile
	for _, name := range append([]string{"common"}, Codebases()...) {
		name = "tables/" + name + ".yaml"
		data, err := tableFS.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if files, err = appendTableFile(files, name, data); err != nil {
			return nil, err
		}
	}
	return files, nil
})

// loadTableFiles returns the built-in files followed by the user's.
func loadTableFiles(opts Options) ([]*tableFile, error) {
	files, err := builtinFiles()
	if err != nil {
		return nil, err
	}
	files = slices.Clone(files)
	for _, path := range opts.Tables {
		data, err := opts.read(path, maxTableSize)
		if err != nil {
			return nil, err
		}
		if files, err = appendTableFile(files, path, data); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func checkCodebase(name string) error {
	if name == "" || slices.Contains(Codebases(), strings.ToLower(name)) {
		return nil
	}
	return fmt.Errorf("unknown codebase %q; use one of %s", name, strings.Join(Codebases(), ", "))
}

// detectTable picks the codebase whose signs cover the most of the given types.
// If several tie it takes the first, and sure is false.
func detectTable(files []*tableFile, paths []string) (best *table, sure bool) {
	bestScore := -1
	for _, codebase := range Codebases() {
		t, score := newTable(codebase, files), 0
		for _, path := range paths {
			if slices.ContainsFunc(t.signs, func(sign string) bool { return isUnder(path, sign) }) {
				score++
			}
		}
		switch {
		case score > bestScore:
			best, bestScore, sure = t, score, true
		case score == bestScore:
			sure = false
		}
	}
	return best, sure
}
