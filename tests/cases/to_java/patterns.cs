using System;
using System.Collections.Generic;

static string Describe(object value) => value switch
{
    null => "nothing",
    int number when number < 0 => "negative",
    int or long => "whole",
    string { Length: 0 } => "empty",
    Add(Number(0), var right) => "just " + Describe(right),
    Add { Left: Number { Value: > 1 and < 5 } left } => $"small {left.Value}",
    Number(var number) => $"number {number}",
    int[] and var items => items is int[] { Length: > 1 } ? "many" : "few",
    true => "yes",
    _ => value.GetType().Name,
};

static string Command(string[] words) => words switch
{
    [] => "none",
    ["go", var place] => $"to {place}",
    [var first, .., "end"] => $"{first} ends",
    [_, .. var rest] => string.Join("+", rest),
};

foreach (object each in new object[] { null, -1, 2L, "", new Add(new Number(0), new Number(3)), new Add(new Number(2), null), new[] { 1 }, true, 2.5 })
{
    Console.WriteLine(Describe(each));
    if (each is not Add add) continue;
    switch (add.Left)
    {
        case Number n when n.Value == 0:
            if (add.Right is null) break;
            Console.WriteLine("zero");
            break;
        default:
            Console.WriteLine((add.Left as Number)?.Value);
            break;
    }
}
Console.WriteLine(Command([]) + Command(["go", "home"]) + Command(["a", "end"]) + Command(["a", "b", "c"]));
(int, int)? page = null;
Console.WriteLine(page is var (from, to) ? from + to : -1);
int? maybe = 4;
if (maybe is int known && known is >= 1 and <= 9) Console.WriteLine(known);
if (Describe(1) is { Length: var length } text) Console.WriteLine(text + length);
Console.WriteLine('e' is 'a' or 'e' ? "vowel" : "other");

abstract record Term;
record Number(int Value) : Term;
record Add(Term Left, Term Right) : Term;
