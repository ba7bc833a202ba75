using System;
using System.Collections.Generic;
using System.Linq;

static IEnumerable<long> Powers(long factor)
{
    Console.Write("start ");
    for (long power = 1; ; power *= factor++) yield return power;
}

static IEnumerable<List<T>> Windows<T>(IEnumerable<T> items, int size)
{
    using var reader = items.GetEnumerator();
    var window = new Queue<T>();
    while (reader.MoveNext())
    {
        window.Enqueue(reader.Current);
        if (window.Count > size) window.Dequeue();
        if (window.Count == size) yield return window.ToList();
    }
}

static IEnumerable<int> Failing()
{
    yield return 1;
    throw new InvalidOperationException("midway");
}

var powers = Powers(2).Where(each => { Console.Write($"?{each} "); return each > 1; });
Console.WriteLine("nothing yet");
Console.WriteLine(string.Join(",", powers.Take(3)) + " " + powers.First());
Console.WriteLine(string.Join(" ", Windows("abcd", 2).Select(each => string.Concat(each))));
try { foreach (int each in Failing()) Console.WriteLine(each); }
catch (InvalidOperationException e) { Console.WriteLine(e.Message); }
