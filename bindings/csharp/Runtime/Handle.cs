using System;

namespace Plenum
{
    /// <summary>
    /// A hold on something in the library's memory. Dispose of it when done: the collector cannot see how large it is.
    /// </summary>
    public abstract class Handle : IDisposable
    {
        internal ulong ID;

        internal Handle() { }

        ~Handle() { End(); }

        /// <summary>Frees it. Any later call but this throws, with ErrorCode.ErrHandle.</summary>
        public void Dispose()
        {
            End();
            GC.SuppressFinalize(this);
        }

        // The library never reuses a handle, so freeing one twice is harmless.
        void End()
        {
            if (ID == 0) return; // its constructor threw
            Customs.Forget(ID);
            Free(ID);
        }

        internal abstract void Free(ulong id);
    }
}
