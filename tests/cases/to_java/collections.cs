using System;
using System.Collections.Generic;
using System.Linq;

var numbers = new List<int> { 1000, 1000, 2, 1 };
Console.WriteLine(numbers[0] == numbers[1]);
numbers.Remove(2);
numbers.RemoveAt(numbers[^1]);
List<int> more = [0, .. numbers, 5];
Console.WriteLine(string.Join(",", more) + " " + more.FindIndex(each => each > 1) + " " + more.Find(each => each < 0));
var words = Enumerable.Range(0, 40).Select(each => $"{each % 3}-{each}").ToList();
words.Sort((left, right) => left[0].CompareTo(right[0]));
Console.WriteLine(string.Join(" ", words));
var jobs = new PriorityQueue<string, (int, int)>();
for (int index = 0; index < 9; index++) jobs.Enqueue($"job{index}", (index % 2, 0));
while (jobs.TryDequeue(out var job, out var priority)) Console.Write(job + priority);
var stack = new Stack<char>("abc");
var queue = new Queue<string>(new[] { "x", null });
while (stack.TryPop(out char top)) Console.Write(top);
Console.WriteLine(queue.Dequeue() + queue.Dequeue());
try { queue.Peek(); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }
var recent = new LinkedList<(string Key, int Value)>();
var node = recent.AddFirst(("a", 1));
recent.AddFirst(("b", 2));
recent.Remove(node);
recent.AddFirst(node);
Console.WriteLine(recent.Last.Value.Key + recent.Count + string.Join("", recent));
var random = new Random(42);
Console.WriteLine($"{random.Next()} {random.Next(10)} {random.Next(5, 9)} {random.NextDouble()}");
