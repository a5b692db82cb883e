package abi

import (
	"bytes"
	"errors"
	"math"
	"time"

	"github.com/plenum/plenum"
)

// WorldSave returns the whole world, with its rules, in a form that every later version can [Load].
func WorldSave(w *plenum.World) (data []byte, err error) {
	var out bytes.Buffer
	err = w.Save(&out)
	return out.Bytes(), err
}

// Load makes a world of what [World.Save] gave. It goes on bit for bit as the old one would have, and every ID and
// substance of that one is good in it. Call [World.SetCustomRun] again, and get each unit from [World.Unit].
//
// A save that is cut off or corrupt gives [ErrDamaged], and one from a later version [ErrNewer].
func Load(data []byte, def plenum.LoadDef) (*plenum.World, error) {
	return plenum.Load(bytes.NewReader(data), def)
}

// NewSnapshot makes an empty snapshot, for [World.Snapshot] to fill.
func NewSnapshot() *plenum.Snapshot { return new(plenum.Snapshot) }

// WorldSaveRecording returns the recording so far, which goes on.
func WorldSaveRecording(w *plenum.World) (data []byte, err error) {
	var out bytes.Buffer
	err = w.SaveRecording(&out)
	return out.Bytes(), err
}

// Divergence says where a replay did not go as it was recorded.
type Divergence struct {
	Diverged bool
	Tick     int64 // after which the hashes first differ
	Agreed   int64 // the last tick after which they were compared and the same, or the one at which the recording starts
}

// Replay plays what [World.SaveRecording] gave, and returns the world as that leaves it, or as it is at the
// first hash that differs.
func Replay(data []byte, def plenum.LoadDef) (*plenum.World, Divergence, error) {
	w, err := plenum.Replay(bytes.NewReader(data), def, nil)
	if d, ok := errors.AsType[*plenum.Divergence](err); ok {
		return w, Divergence{true, d.Tick, d.Agreed}, nil
	}
	return w, Divergence{}, err
}

// WorldAdvance adds some seconds to the world's backlog, and takes the whole ticks that this pays for. Negative
// seconds write backlog off. A budget above 0 is the seconds that it may spend: when they are up it pauses, in the middle
// of a tick if it must, and the next call goes on from there. The results are those of [World.Step], whatever the budget.
//
// While the world is paused, reads see that tick partly done, which is good for drawing but not the same on every
// machine. An edit, a hash, a ledger, a save or a snapshot first finishes the tick, however long that takes.
func WorldAdvance(w *plenum.World, seconds, budget float64) (plenum.Progress, error) {
	if !(budget >= 0) {
		refuse(ErrInvalid, "budget must be 0 or more, not %g", budget)
	}
	const longest = 1e9 // s; a Duration holds not much more
	return w.Advance(seconds, time.Duration(math.Ceil(min(budget, longest)*float64(time.Second))))
}
