using System;

namespace Plenum
{
    /// <summary>What every call throws. A call that throws one has changed nothing.</summary>
    public sealed class PlenumException : Exception
    {
        /// <summary>Why the call failed.</summary>
        public ErrorCode Code { get; }

        internal PlenumException(ErrorCode code, string message) : base(message) { Code = code; }
    }
}
