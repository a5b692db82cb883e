using System;
using System.Collections.Generic;
using System.Text;

namespace Plenum
{
    /// <summary>A number for each of some substances, by name. The name "air" stands for the mixture in Rules.Air.</summary>
    public sealed class Amounts : Dictionary<string, double> { }

    public partial struct Pos : IEquatable<Pos>
    {
        /// <summary>Makes the position of a cell.</summary>
        public Pos(int x, int y, int z = 0) { X = x; Y = y; Z = z; }

        /// <inheritdoc/>
        public bool Equals(Pos other) => X == other.X && Y == other.Y && Z == other.Z;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Pos && Equals((Pos)other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked((Z * 65599 + Y) * 65599 + X);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z})";

        /// <summary>Reports whether two cells are the same.</summary>
        public static bool operator ==(Pos a, Pos b) => a.Equals(b);

        /// <summary>Reports whether two cells differ.</summary>
        public static bool operator !=(Pos a, Pos b) => !a.Equals(b);
    }

    public partial struct Box
    {
        /// <summary>Makes a box on the level 0.</summary>
        public Box(int x, int y, int width, int height) : this() { X = x; Y = y; Width = width; Height = height; }
    }

    public partial struct Vector
    {
        /// <summary>Makes a vector.</summary>
        public Vector(double x, double y, double z = 0) { X = x; Y = y; Z = z; }
    }

    /// <summary>The functions that belong to no object. Write "using static Plenum.Engine;" to call them by name.</summary>
    public static partial class Engine
    {
        /// <summary>Air returns the rules' air at one atmosphere and 20 °C.</summary>
        public static Gas Air() => new Gas { Mix = new Amounts { { "air", 1 } }, Pressure = 101325 };

        /// <summary>GasAt names the gas in a cell. As an outlet, it takes liquid too.</summary>
        public static Port GasAt(Pos at) => new Port { Kind = PortKind.GasPort, At = at };

        /// <summary>LiquidAt names the liquid in a cell. As an outlet, it takes gas too.</summary>
        public static Port LiquidAt(Pos at) => new Port { Kind = PortKind.LiquidPort, At = at };

        /// <summary>SolidAt names a cell's wall or floor.</summary>
        public static Port SolidAt(Pos at) => new Port { Kind = PortKind.SolidPort, At = at };

        /// <summary>PipeAt names the whole network that passes through a cell on a layer, or the packet that a line has there.</summary>
        public static Port PipeAt(Pos at, int layer) => new Port { Kind = PortKind.PipePort, At = at, Layer = layer };

        /// <summary>WireAt names the wire in a cell on a layer or, to a sensor, its whole circuit.</summary>
        public static Port WireAt(Pos at, int layer) => new Port { Kind = PortKind.WirePort, At = at, Layer = layer };

        /// <summary>ParseScenario reads a scenario from its text.</summary>
        public static Scenario ParseScenario(string path, string text, ScenarioOptions options = default(ScenarioOptions)) =>
            ParseScenario(path, Encoding.UTF8.GetBytes(text), options);

        /// <summary>ParseRules reads a rules file from its text.</summary>
        public static Rules ParseRules(string path, string text) => ParseRules(path, Encoding.UTF8.GetBytes(text));
    }

    /// <summary>The ports of things that have IDs.</summary>
    public static class Ports
    {
        /// <summary>Port names a container.</summary>
        public static Port Port(this ContainerID id) => new Port { Kind = PortKind.ContainerPort, ID = (ulong)id };

        /// <summary>Port names a body.</summary>
        public static Port Port(this BodyID id) => new Port { Kind = PortKind.BodyPort, ID = (ulong)id };

        /// <summary>Port names a device, to a sensor.</summary>
        public static Port Port(this DeviceID id) => new Port { Kind = PortKind.DevicePort, ID = (ulong)id };
    }

    public sealed partial class World
    {
        /// <summary>Mixture returns the matter at a port.</summary>
        public Mixture Mixture(Port port) => new Mixture(this, port, null);

        /// <summary>Gas returns the gas in a cell.</summary>
        public Mixture Gas(Pos at) => Mixture(Engine.GasAt(at));

        /// <summary>Liquid returns the liquid and ice in a cell.</summary>
        public Mixture Liquid(Pos at) => Mixture(Engine.LiquidAt(at));

        /// <summary>Contents returns what a container holds.</summary>
        public Mixture Contents(ContainerID id) => Mixture(id.Port());
    }

    public partial struct Mixture
    {
        readonly World world;
        readonly Port port;
        readonly string line;

        internal Mixture(World world, Port port, string line) { this.world = world; this.port = port; this.line = line; }

        /// <summary>As returns a mixture that books what it adds and removes on a ledger line of the given name.</summary>
        public Mixture As(string line) => new Mixture(world, port, line);

        internal RawMixture Raw(Call c) => new RawMixture { World = c.Hold(world), Port = port, Line = c.Text(line) };
    }

    // PlenumMixture, which C passes by value.
    internal struct RawMixture
    {
        internal ulong World;
        internal Port Port;
        internal IntPtr Line;
    }
}
