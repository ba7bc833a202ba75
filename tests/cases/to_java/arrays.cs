using System;
using System.Collections.Generic;
using System.Linq;

static void Swap<T>(T[] items, int left, int right) => (items[left], items[right]) = (items[right], items[left]);
static T[] Twice<T>(T item) => new[] { item, item };
static int Total(params int[] values) => values.Sum();
static int Count(IEnumerable<int> values) => values.Count();

int[] values = [3, 1, 2];
Swap(values, 0, 2);
Console.WriteLine(string.Join(",", values[1..]) + Total(values) + Total(1, 2) + Count(values) + Twice("a")[1] + Twice(2.5)[0]);
Array.Sort(values);
Array.Reverse(values);
Array.Resize(ref values, 4);
Console.WriteLine(string.Join(",", values) + Array.IndexOf(values, 1) + values.Contains(2));
var grid = new char[2, 3];
var jagged = new int[2][];
jagged[0] = new int[] { 1 };
var buckets = new List<string>[2];
buckets[0] = new() { "x" };
var copy = (int[])values.Clone();
string[] names = { "b", "B", "a" };
Array.Sort(names);
bool[] flags = new bool[2];
Array.Fill(flags, true);
Console.WriteLine($"{grid.Length} {jagged[0][0]} {buckets[0][0]} {copy[^2]} {string.Concat(names)} {flags.All(each => each)}");
Console.WriteLine(new string("hello".Reverse().ToArray()) + string.Join("|", values.Chunk(3).Select(each => each.Length)));
try { values[9] = 1; } catch (IndexOutOfRangeException e) { Console.WriteLine(e.Message); }
