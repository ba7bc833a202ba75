using System;
using System.Collections.Generic;
using System.Linq;

var stock = new Dictionary<string, int> { { "nut", 1 }, { "bolt", 2 }, { "washer", 3 } };
stock.Remove("nut");
stock["pin"] = 4;
stock["bolt"]++;
foreach (var (name, count) in stock) Console.WriteLine($"{name}={count}");
foreach (var entry in stock.ToList()) { stock[entry.Key] = 0; Console.WriteLine(entry); }
try { Console.WriteLine(stock["gone"]); } catch (KeyNotFoundException e) { Console.WriteLine(e.Message); }
try { stock.Add("pin", 1); } catch (ArgumentException e) { Console.WriteLine(e.Message); }

var groups = new Dictionary<string, List<long>>(StringComparer.OrdinalIgnoreCase);
foreach (string key in new[] { "a", "B", "A" })
{
    if (!groups.TryGetValue(key, out var list)) groups[key] = list = new();
    list.Add(key[0]);
}
Console.WriteLine(string.Join(";", groups.Select(each => $"{each.Key}:{string.Join(",", each.Value)}")));
var byLength = new Dictionary<long, double> { [1] = 2 };
Console.WriteLine(byLength.ContainsKey(1) && byLength.TryGetValue(1, out double found) && found > 1);
var sorted = new SortedDictionary<string, int> { ["b"] = 1, ["A"] = 2, ["a"] = 3, ["_"] = 4 };
Console.WriteLine(string.Join("", sorted.Keys) + sorted.GetValueOrDefault("z") + sorted.Remove("b", out int removed) + removed);
var seen = new HashSet<int> { 3, 1, 2 };
seen.Remove(3);
seen.UnionWith(new[] { 9, 1 });
Console.WriteLine(string.Join(",", seen) + seen.SetEquals(new[] { 1, 2, 9 }) + seen.IsSubsetOf(new List<int> { 1 }));
