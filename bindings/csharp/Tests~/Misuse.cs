// Mistakes that a C# program can make, and what its collector and threads can do meanwhile.
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Plenum;
using static Plenum.Engine;

static class Misuse
{
    static readonly Pos here = new Pos(1, 1);
    static int[] nothing = null;

    static void Holds(bool condition, string what)
    {
        if (!condition) throw new Exception("not so: " + what);
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T e) { return e; }
        throw new Exception("nothing was thrown");
    }

    static void Fails(ErrorCode code, string words, Action action)
    {
        var e = Throws<PlenumException>(action);
        Holds(e.Code == code && e.Message.Contains(words), $"{e.Code} \"{e.Message}\" is {code} \"{words}\"");
    }

    static World Room(int side)
    {
        var world = new World(new WorldDef { Bounds = new Box(0, 0, side, side), EdgeSpace = true });
        world.SetTiles(world.Bounds(), new[] { new Tile { Kind = TileKind.Floor, Gas = Air() } });
        return world;
    }

    static void Main()
    {
        BadArguments();
        CustomDevices();
        DroppedHandle();
        Garbage();
        Threads();
    }

    static void BadArguments()
    {
        var w = Room(4);
        var heater = w.AddHeater(new HeaterDef { Cells = Enumerable.Repeat(here, 2000).ToArray() }); // more than a call keeps room for
        ulong before = w.Hash();
        var loop = new Condition[1];
        loop[0].All = loop;
        var rules = RuleSet("physical");
        rules.Substances[0].Curve = new double[5];
        Fails(ErrorCode.ErrBounds, "(9, 9, 0)", () => w.SetTile(new Pos(9, 9), new Tile()));
        Fails(ErrorCode.ErrInvalid, "fromage à", () => w.Substance("fromage à"));
        Fails(ErrorCode.ErrInvalid, "NUL", () => w.Substance("oxygen\0"));
        Fails(ErrorCode.ErrInvalid, "room for 0", () => w.Read32(Field.Pressure, w.Bounds(), null));
        Fails(ErrorCode.ErrInvalid, "contains itself", () => w.SetControl(heater, new Control { When = loop[0] }));
        Fails(ErrorCode.ErrInvalid, "4 fit", () => new World(new WorldDef { Rules = rules }));
        Fails(ErrorCode.ErrNull, "name", () => w.Substance(null));
        Fails(ErrorCode.ErrNull, "handle", () => w.Restore(null));
        Fails(ErrorCode.ErrNull, "handle", () => new Mixture().Pressure());
        Fails(ErrorCode.ErrNull, "run", () => w.SetCustomRun(null));
        Fails(ErrorCode.ErrNotFound, "never made", () => w.Body((BodyID)5));
        Fails(ErrorCode.ErrDamaged, "", () => Load(w.Save().Take(100).ToArray()));
        Holds(w.Value(Field.Depth, new Pos(9, 9)) == null && w.Hash() == before, "nothing has changed");
        w.Dispose();
        w.Dispose();
        Fails(ErrorCode.ErrHandle, "freed", w.Step);
    }

    static void CustomDevices()
    {
        var w = Room(4);
        w.AddCustom(new CustomDef { Tag = 1 });
        var second = w.AddCustom(new CustomDef { Tag = 2 });
        w.SetCustomRun(bench =>
        {
            if (bench.Tag == 1) throw new FormatException();
            Fails(ErrorCode.ErrBusy, "middle of a step", w.Step);
            return new DeviceReport { Power = 5 };
        });
        GC.Collect();
        Throws<FormatException>(w.Step);
        Holds(w.Ticks() == 1 && w.Device(second).Report.Power == 5 && w.Ledger().Balanced, "the step was finished");
    }

    static void DroppedHandle()
    {
        int runs = 0;
        var run = LoadExample("breach").Start();
        run.World().AddCustom(new CustomDef());
        run.World().SetCustomRun(bench => new DeviceReport { Power = ++runs });
        GC.Collect();
        GC.WaitForPendingFinalizers();
        run.Step();
        Holds(runs == 1, "a collection does not stop a device");
    }

    static void Garbage()
    {
        var w = Room(4);
        var texture = new float[16];
        long before = 0;
        for (int i = 0; i < 100; i++)
        {
            if (i == 1) before = GC.GetAllocatedBytesForCurrentThread();
            w.Step();
            w.Events();
            w.Read32(Field.Pressure, w.Bounds(), texture);
            w.Gas(here).MoveTo(w.Gas(new Pos(2, 2)), new Portion { Share = 0.01 });
            w.Value(Field.WindX, here);
        }
        Holds(GC.GetAllocatedBytesForCurrentThread() == before, "a frame's calls make no garbage");
    }

    // The collector stops threads that are inside Go, and finalises the worlds that they drop. A null
    // reference is a signal too, which Go's handler must pass on.
    static void Threads()
    {
        var games = Enumerable.Range(0, 3).Select(_ => Task.Factory.StartNew(() =>
        {
            ulong hash = 0;
            for (int round = 0; round < 10; round++)
            {
                var w = Room(48);
                w.AddCustom(new CustomDef());
                w.SetCustomRun(bench => new DeviceReport { Heat = w.Gas(here).AddHeat(100) });
                for (int i = 0; i < 20; i++) w.Step();
                hash = w.Hash();
                w.Dispose();
                Room(4);
                Throws<NullReferenceException>(() => nothing[0]++);
            }
            return hash;
        }, TaskCreationOptions.LongRunning)).ToArray();
        while (!games.All(game => game.IsCompleted))
        {
            GC.Collect();
            Thread.Sleep(1);
        }
        Holds(games.Select(game => game.Result).Distinct().Count() == 1, "every thread has the same hash");
    }
}
