package scenario

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/plenum/plenum"
)

func embeddedLevel() fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"levels/deck.yaml": `rules: ..\rules\game.yaml
map: {file: maps/deck.tmx, tiles: {start: "@", empty: "~"}}
legend: {"@": {floor: wood, gas: air}}`,
		"levels/maps/deck.tmx": `<map width="3" height="1"><tileset firstgid="1" source="../tiles.tsx"/>
<layer name="Deck"><data encoding="csv">1,2,0</data></layer></map>`,
		"levels/tiles.tsx": `<tileset name="ship"><tile id="0" type="wall"/><tile id="1" type="start"/></tileset>`,
		"rules/game.yaml":  "extends: base.yaml",
		"rules/base.yaml":  "tick: 0.25 s",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func parseEmbedded(files fstest.MapFS, path string) (*Scenario, error) {
	return Parse(path, files[path].Data, Options{ReadFile: func(path string) ([]byte, error) { return files.ReadFile(filepath.ToSlash(path)) }})
}

func TestALevelLoadsWithoutTheDisk(t *testing.T) {
	s, err := parseEmbedded(embeddedLevel(), "levels/deck.yaml")
	if err != nil {
		t.Fatal(err)
	}
	w := start(t, s).World()
	if tick, kind := w.Def().Tick, w.Tile(plenum.Pos{}).Kind; tick != 0.25 || kind != plenum.Wall {
		t.Errorf("a tick of %v s and a %v", tick, kind)
	}
	for x, want := range []rune{0, '@', '~', 0} {
		if got := s.CharacterAt(plenum.Pos{X: x}); got != want {
			t.Errorf("at %d: %q, want %q", x, got, want)
		}
	}
	if _, err := parseEmbedded(embeddedLevel(), "levels/maps/deck.tmx"); err != nil {
		t.Errorf("a bare map: %v", err)
	}
}

func TestAFileThatReadFileLacksIsNotTakenFromTheDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", embeddedLevel()); err != nil {
		t.Fatal(err)
	}
	for _, missing := range []string{"levels/maps/deck.tmx", "levels/tiles.tsx", "rules/game.yaml", "rules/base.yaml"} {
		files := embeddedLevel()
		delete(files, missing)
		if _, err := parseEmbedded(files, "levels/deck.yaml"); err == nil || !strings.Contains(filepath.ToSlash(err.Error()), missing) {
			t.Errorf("without %s: %v", missing, err)
		}
	}
}

func TestCharacterAtReadsATypedMap(t *testing.T) {
	if got := parse(t, room, Options{}).CharacterAt(plenum.Pos{X: 3, Y: 1}); got != '+' {
		t.Errorf("the door is %q", got)
	}
	if got := parse(t, "things: {a: {type: tank, volume: 1 L}}", Options{}).CharacterAt(plenum.Pos{}); got != 0 {
		t.Errorf("with no map: %q", got)
	}
}
