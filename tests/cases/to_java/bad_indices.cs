using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

var list = new List<int> { 1, 2, 3 };
IReadOnlyList<int> view = list.AsReadOnly();
var array = new int[2];
var text = "abc";
int five = 5;
var faults = new List<Action>
{
    () => Console.Write(list[five]),
    () => list[-five] = 1,
    () => Console.Write(view[five]),
    () => Console.Write(list.Where(x => x > 0).ElementAt(five)),
    () => Console.Write(text.Substring(five)),
    () => Console.Write(text.Substring(1, five)),
    () => Console.Write(array[five]),
    () => Console.Write(text[five]),
    () => Console.Write(new StringBuilder(text)[five]),
    () => list.RemoveAt(five),
    () => list.Insert(five, 0),
    () => throw new IndexOutOfRangeException("own"),
    () => Console.Write(array.AsSpan(1)[five]),
    () => Array.Copy(array, array, -five),
};
foreach (var fault in faults)
{
    try
    {
        try { fault(); }
        catch (ArgumentException) { Console.Write("argument "); }
    }
    catch (IndexOutOfRangeException e) { Console.Write(e.Message + " "); }
    try { fault(); }
    catch (ArgumentOutOfRangeException) { Console.Write("range "); }
    catch (Exception) { Console.Write("other "); }
    try { fault(); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}
foreach (var index in new[] { 0, 4, 5, 6, 7, 11 })
{
    try { faults[index](); }
    catch (Exception e) { Console.WriteLine(e.Message); }
}
try { Console.WriteLine(new[] { int.MaxValue, 1 }.Sum()); }
catch (OverflowException e) { Console.WriteLine(e.Message); }
try { Console.WriteLine(list.Sum(x => long.MaxValue - x)); }
catch (OverflowException) { Console.WriteLine(new int?[] { 1, null }.Sum() + list.Sum(x => (long?)x)); }
