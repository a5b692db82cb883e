using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Plenum
{
    // Writes and reads values as C lays them out. It uses neither unsafe code nor reflection, so a project needs no
    // settings for it. The structs are in Native.gen.cs.
    internal static partial class Codec
    {
        const int PairSize = 16;

        internal static IntPtr Count(Array items) => (IntPtr)(items?.Length ?? 0);

        internal static void Put(Call c, IntPtr p, double v) => Marshal.WriteInt64(p, BitConverter.DoubleToInt64Bits(v));
        internal static void Put(Call c, IntPtr p, int v) => Marshal.WriteInt32(p, v);
        internal static void Put(Call c, IntPtr p, long v) => Marshal.WriteInt64(p, v);
        internal static void Put(Call c, IntPtr p, ulong v) => Marshal.WriteInt64(p, unchecked((long)v));
        internal static void Put(Call c, IntPtr p, bool v) => Marshal.WriteByte(p, v ? (byte)1 : (byte)0);
        internal static void Put(Call c, IntPtr p, string v) => Marshal.WriteIntPtr(p, c.Text(v));
        internal static void Put(Call c, IntPtr p, Handle v) => Put(c, p, c.Hold(v));

        internal static void Put(Call c, IntPtr p, Amounts v) =>
            PutList(c, p, v, PairSize, (Call k, IntPtr q, KeyValuePair<string, double> e) => { Put(k, q, e.Key); Put(k, q + 8, e.Value); });

        internal static void Put(Call c, IntPtr p, Dictionary<string, string> v) =>
            PutList(c, p, v, PairSize, (Call k, IntPtr q, KeyValuePair<string, string> e) => { Put(k, q, e.Key); Put(k, q + 8, e.Value); });

        internal static void PutList<T>(Call c, IntPtr p, ICollection<T> items, int size, Action<Call, IntPtr, T> put)
        {
            int count = items?.Count ?? 0;
            var at = c.Take(checked(count * size));
            Marshal.WriteIntPtr(p, at);
            Marshal.WriteInt64(p + 8, count);
            if (count == 0) return;
            c.Descend();
            foreach (var item in items)
            {
                put(c, at, item);
                at += size;
            }
            c.Ascend();
        }

        internal static void PutOptional<T>(Call c, IntPtr p, T? item, int size, Action<Call, IntPtr, T> put) where T : struct
        {
            var at = item.HasValue ? c.Take(size) : IntPtr.Zero;
            Marshal.WriteIntPtr(p, at);
            if (item.HasValue) put(c, at, item.Value);
        }

        internal static void PutArray(IntPtr p, double[] items, int length)
        {
            if (items?.Length > length)
                throw new PlenumException(ErrorCode.ErrInvalid, $"an array has {items.Length} numbers where {length} fit");
            for (int i = 0; i < length; i++) Put(null, p + 8 * i, i < items?.Length ? items[i] : 0.0);
        }

        internal static double GetDouble(IntPtr p) => BitConverter.Int64BitsToDouble(Marshal.ReadInt64(p));
        internal static int GetInt(IntPtr p) => Marshal.ReadInt32(p);
        internal static long GetLong(IntPtr p) => Marshal.ReadInt64(p);
        internal static ulong GetUlong(IntPtr p) => unchecked((ulong)Marshal.ReadInt64(p));
        internal static bool GetBool(IntPtr p) => Marshal.ReadByte(p) != 0;
        internal static string GetString(IntPtr p) => TextAt(Marshal.ReadIntPtr(p));

        internal static string TextAt(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            return length == 0 ? "" : Encoding.UTF8.GetString(Copy(text, length));
        }

        internal static byte[] GetBytes(IntPtr p) => Copy(Marshal.ReadIntPtr(p), checked((int)GetLong(p + 8)));

        static byte[] Copy(IntPtr from, int length)
        {
            var bytes = new byte[length];
            if (length > 0) Marshal.Copy(from, bytes, 0, length);
            return bytes;
        }

        internal static Amounts GetAmountTable(IntPtr p) => GetTable(p, new Amounts(), GetDouble);
        internal static Dictionary<string, string> GetAliasTable(IntPtr p) => GetTable(p, new Dictionary<string, string>(), GetString);

        static TTable GetTable<TTable, T>(IntPtr p, TTable table, Func<IntPtr, T> get) where TTable : Dictionary<string, T>
        {
            foreach (var pair in GetList(p, PairSize, q => q)) table.Add(GetString(pair), get(pair + 8));
            return table;
        }

        internal static T[] GetList<T>(IntPtr p, int size, Func<IntPtr, T> get)
        {
            long count = GetLong(p + 8);
            var items = count == 0 ? Array.Empty<T>() : new T[count];
            for (int i = 0; i < count; i++) items[i] = get(Marshal.ReadIntPtr(p) + i * size);
            return items;
        }

        internal static T? GetOptional<T>(IntPtr p, Func<IntPtr, T> get) where T : struct =>
            Marshal.ReadIntPtr(p) == IntPtr.Zero ? default(T?) : get(Marshal.ReadIntPtr(p));

        internal static double[] GetArray(IntPtr p, int length)
        {
            var items = new double[length];
            Marshal.Copy(p, items, 0, length);
            return items;
        }
    }
}
