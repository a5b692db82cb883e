// A cabin in space loses a wall tile.
using System;
using Plenum;
using static Plenum.Engine;

static class Breach
{
    static void Main()
    {
        using (var world = new World(new WorldDef { Bounds = new Box(0, 0, 12, 12), EdgeSpace = true }))
        {
            var hull = new Tile { Kind = TileKind.Wall, Material = "steel" };
            var deck = new Tile { Kind = TileKind.Floor, Material = "steel", Gas = Air() };
            world.SetTiles(world.Bounds(), new[] { hull });
            world.SetTiles(new Box(1, 1, 10, 10), new[] { deck });
            world.Step();

            world.SetTile(new Pos(0, 5), new Tile { Kind = TileKind.Outside });
            while (world.Gas(new Pos(9, 9)).Pressure() > 10e3)
            {
                world.Step();
                foreach (var e in world.Events())
                    if (e.Kind == EventKind.Breached) Console.WriteLine($"breach at {e.At.X}, {e.At.Y}");
            }
            Console.WriteLine($"unbreathable after {world.Time():F0} s");
        }
    }
}
