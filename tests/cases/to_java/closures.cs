using System;
using System.Collections.Generic;
using System.Linq;

var log = new List<string>();
int calls = 0;
var memo = new Dictionary<int, long>();

long Fibonacci(int n)
{
    Note(n);
    if (n < 2) return n;
    return memo.TryGetValue(n, out var known) ? known : memo[n] = Fibonacci(n - 1) + Fibonacci(n - 2);
}

void Note(int n, string prefix = "f")
{
    calls++;
    if (log.Count < 3) log.Add(prefix + n);
}

Console.WriteLine($"{Fibonacci(50)} {calls} {string.Join(",", log)}");
Func<int, Func<int, int>> adder = a => b => a + b;
Func<int, int> factorial = null;
factorial = n => n <= 1 ? 1 : n * factorial(n - 1);
var twice = (double n) => n * 2;
var operations = new Dictionary<char, Func<double, double, double>> { ['+'] = (a, b) => a + b, ['^'] = Math.Pow };
Predicate<string> isShort = delegate (string text) { return text.Length < 3; };
var n2 = Enumerable.Range(1, 4).Select(n2 => n2 * 2).Select(factorial).First();
Console.WriteLine($"{adder(1)(2)} {factorial(5)} {twice(2)} {operations['^'](2, 3)} {log.FindAll(isShort).Count} {n2}");
static Func<A, C> Compose<A, B, C>(Func<A, B> first, Func<B, C> second) => value => second(first(value));
Console.WriteLine(Compose((int n) => n + 0.5, value => $"<{value}>")(1));
Action[] steps = { () => calls = 0, () => Note(1) };
foreach (var step in steps) step();
Console.WriteLine(calls);
var boxes = log.ToDictionary(each => each, object (each) => each.Length);
boxes["other"] = "text";
Console.WriteLine(boxes.Count > 0 && new[] { "f4", "f" }.MinBy(log[^1].CompareTo) == "f4");
