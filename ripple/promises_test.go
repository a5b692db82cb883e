package ripple_test

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
	"testing"

	. "github.com/plenum/plenum/ripple"
)

func TestBasinsKeepTheirLevelsForAMillionSteps(t *testing.T) {
	p := pond(15, 6, Settings{Speed: 250, Rain: 0.02})
	level := func(x int) float64 { return map[bool]float64{true: 1.25, false: -0.5}[x < 6] }
	eachCell(p, func(x, y int) {
		check(p.SetHeight(x, y, level(x)))
		check(p.SetObstacle(x, y, x == 6))
	})
	check(p.SetVelocity(5, 0, 2))
	run(p, 4000)
	excess := map[bool]float64{}
	eachCell(p, func(x, y int) { excess[x < 6] += heightAt(p, x, y) - level(x) })
	near(t, "water gained in the west", excess[true], 0, 0)
	near(t, "water gained in the east", excess[false], 0, 0)

	check(p.SetSettings(Settings{Speed: 250}))
	check(p.SetObstacle(6, 3, false))
	run(p, 20)
	near(t, "height once joined", heightAt(p, 0, 0), (36*1.25-49*0.5)/85, 1e-3)
}

func TestOnlySetHeightMovesTheLevel(t *testing.T) {
	for seed := range 30 {
		r := seeded(seed)
		width, height := 1+r.IntN(35), 1+r.IntN(35)
		p := pond(width, height, Settings{Rain: 0.3})
		check(p.SetHeight(0, 0, 2))
		for range 200 {
			disturb(p, r, r.IntN(width), r.IntN(height))
			p.Step()
			near(t, "level", p.Level(), 2/float64(width*height), 0)
		}
	}
}

func TestMirroredAndTurnedPondsMatch(t *testing.T) {
	const width, height = 21, 34
	for name, move := range map[string]func(x, y int) (int, int){
		"west to east":   func(x, y int) (int, int) { return width - 1 - x, y },
		"north to south": func(x, y int) (int, int) { return x, height - 1 - y },
		"turned":         func(x, y int) (int, int) { return height - 1 - y, x },
	} {
		p, image := pond(width, height, Settings{}), pond(width, height, Settings{})
		if name == "turned" {
			image = pond(height, width, Settings{})
		}
		places, edits, sameEdits := seeded(1), seeded(2), seeded(2)
		for range 400 {
			x, y := places.IntN(width), places.IntN(height)
			disturb(p, edits, x, y)
			x, y = move(x, y)
			disturb(image, sameEdits, x, y)
			p.Step()
			image.Step()
		}
		eachCell(p, func(x, y int) {
			if must(p.At(x, y)) != must(image.At(move(x, y))) {
				t.Fatalf("%s: differs at %d, %d", name, x, y)
			}
		})
	}
}

// busyHash hashes the bits of the cells and mesh of a pond after rain and edits.
func busyHash(kernel string, seed uint64, width, height int) uint64 {
	p := must(New(Def{Width: width, Height: height, Seed: seed, Settings: Settings{Speed: 0.7, Rain: 0.4, Kernel: kernel}}))
	for i := range 150 {
		x, y := i*7%width, i*11%height
		check(p.SetObstacle(x, y, i%5 == 0))
		_ = p.SetVelocity(y%width, x%height, 0.3)
		p.Step()
	}
	positions, normals, _ := mesh(p)
	hash := fnv.New64a()
	for _, data := range []any{cells(p), positions, normals} {
		check(binary.Write(hash, binary.LittleEndian, data))
	}
	return hash.Sum64()
}

func TestKernelsGiveTheSameBits(t *testing.T) {
	for width := 1; width <= 50; width++ {
		want := busyHash("go", 1, width, 51-width)
		for _, kernel := range Kernels() {
			if busyHash(kernel, 1, width, 51-width) != want {
				t.Errorf("%s differs at width %d", kernel, width)
			}
		}
	}
}

// The constant says nothing of correctness, only that machines agree.
func TestThePinnedHash(t *testing.T) {
	const pinned = 0xf5d9ca29921b6189
	if got := busyHash("", 1, 45, 38); got != pinned {
		t.Errorf("the hash is %#x", got)
	}
	if busyHash("", 2, 45, 38) == pinned {
		t.Error("the seed changes nothing")
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	p := pond(40, 40, Settings{Speed: 2.5, Rain: 2, RainRadius: 32, RainDepth: 0.1})
	positions, normals, indices := mesh(p)
	all := slices.Clone(positions)
	near(t, "allocations", testing.AllocsPerRun(10, func() {
		check(p.SetSettings(p.Settings()))
		check(p.Drop(9, 9, 4, 0.1))
		check(p.SetHeight(1, 1, 1))
		check(p.SetVelocity(2, 2, 1))
		check(p.SetObstacle(3, 3, !must(p.At(3, 3)).Obstacle))
		p.Step()
		check(p.Heights(all))
		check(p.Mesh(positions, normals, indices))
	}), 0, 0)
}
