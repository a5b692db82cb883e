using System;
using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Plenum
{
    /// <summary>Runs one custom device for one tick. What it throws is thrown again once the step has ended.</summary>
    public delegate DeviceReport CustomRun(Workbench bench);

    public sealed partial class World
    {
        internal CustomRun Run;

        IntPtr Register(CustomRun run)
        {
            if (run == null) throw new PlenumException(ErrorCode.ErrNull, "run is null");
            Run = run;
            return Customs.Remember(this);
        }
    }

    // The way back from the library to a world's CustomRun. It is one static method, as ahead-of-time compilers require.
    internal static class Customs
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Callback(IntPtr user, IntPtr bench, IntPtr report);

        // Mono and IL2CPP know this attribute by its name alone.
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        // Each is kept until it is disposed of, or its devices would stop whenever the collector chose.
        static readonly ConcurrentDictionary<ulong, World> worlds = new ConcurrentDictionary<ulong, World>();
        static readonly Callback callback = Dispatch;

        internal static readonly IntPtr Function = Marshal.GetFunctionPointerForDelegate(callback);

        internal static IntPtr Remember(World world)
        {
            worlds[world.ID] = world;
            return (IntPtr)(long)world.ID;
        }

        internal static void Forget(ulong id)
        {
            World world;
            worlds.TryRemove(id, out world);
        }

        [MonoPInvokeCallback(typeof(Callback))]
        static void Dispatch(IntPtr user, IntPtr bench, IntPtr report)
        {
            var step = Call.Current;
            try
            {
                World world;
                if (worlds.TryGetValue((ulong)user.ToInt64(), out world)) Codec.Put(step, report, world.Run(Codec.GetWorkbench(bench)));
            }
            catch (Exception e) // nothing may unwind through Go's stack
            {
                step.Thrown = step.Thrown ?? ExceptionDispatchInfo.Capture(e);
            }
        }
    }
}
