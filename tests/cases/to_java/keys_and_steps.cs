using System;
using System.Collections.Generic;
using System.Linq;

static void Drop(Dictionary<string, int> from, string key) => from.Remove(key);

var stock = new Dictionary<string, int> { ["a"] = 1, ["b"] = 2, ["c"] = 3 };
Drop(stock, "a");
stock["d"] = 4;
Console.WriteLine(string.Join(",", stock.Keys));
try { foreach (var pair in stock) stock[pair.Key + "!"] = 0; }
catch (InvalidOperationException e) { Console.WriteLine(e.Message); }

var prices = new Dictionary<(string, decimal), int> { [("tea", 1.0m)] = 1 };
prices[("tea", 1.00m)] = 2;
var rows = new List<(string, decimal)> { ("tea", 1.0m), ("tea", 1.00m) };
Console.WriteLine($"{prices.Count} {rows.Distinct().Count()} {rows.GroupBy(x => x).Count()} {new HashSet<(string, decimal)>(rows).Count}");
Console.WriteLine($"{rows[0] == rows[1]} {rows[0].Equals(rows[1])} {rows.Contains(("tea", 1m))} {rows.IndexOf(("tea", 1m))}");

for (var day = DayOfWeek.Sunday; day <= DayOfWeek.Saturday; day++)
    Console.Write(day switch { DayOfWeek.Saturday or DayOfWeek.Sunday => "-", _ => day.ToString() });
var friday = new DateTime(2024, 3, 1).DayOfWeek;
switch (friday)
{
    case DayOfWeek.Friday: Console.WriteLine($"{friday + 2} {(DayOfWeek)1} {friday - DayOfWeek.Monday} {(int)friday}"); break;
    default: Console.WriteLine("other"); break;
}
var stage = Stage.Draft;
while (stage <= Stage.Done) Console.Write(stage++);
Console.WriteLine($"{stage} {Before(Size.Small)}");

static Size Before(Size size) => size - 1;

enum Stage { Draft, Done }

enum Size { Small, Large }
