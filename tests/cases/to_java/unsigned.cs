using System;
using System.Collections.Generic;
using System.Linq;

byte[] data = { 0xFF, 128, 7 };
uint crc = 0xFFFFFFFF;
foreach (byte each in data)
{
    crc ^= each;
    for (int bit = 0; bit < 8; bit++) crc = (crc & 1) != 0 ? (crc >> 1) ^ 0xEDB88320u : crc >> 1;
}
Console.WriteLine($"{~crc} {crc:X8} {crc / 7} {crc % 10} {(double)crc} {(long)crc} {crc > 5} {data[0] + data[1]} {data[0] >> 4}");
ulong hash = 14695981039346656037UL;
hash *= 1099511628211;
hash >>= 1;
hash /= 3;
Console.WriteLine($"{hash} {hash:x} {(ushort)hash} {(sbyte)data[1]} {(char)(data[2] + 'a')} {data.Sum(each => each)} {data.Max()}");
data[1] /= 3;
var sorted = new List<uint> { 4000000000, 5, 70000 };
sorted.Sort();
Console.WriteLine(string.Join(",", sorted) + " " + string.Join(",", data) + " " + Convert.ToString(data[0], 2));
try { int big = int.MaxValue; Console.WriteLine(checked(big + 1)); }
catch (OverflowException e) { Console.WriteLine(e.Message); }
