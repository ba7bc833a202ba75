using System;
using System.Collections.Generic;

var origin = new Point(0, 0);
var moved = origin with { Y = 2 };
var (x, y) = moved;
Console.WriteLine($"{moved} {origin == new Point(0, 0)} {x + y} {default(Point)}");
Shape shape = new Circle("c", 1.5) { Tag = "round" };
Shape renamed = shape with { Name = "d" };
Console.WriteLine($"{renamed} {shape == renamed} {shape.Equals(renamed with { Name = "c" })} {new Empty()}");
Console.WriteLine(new HashSet<Money> { new(1.0m), new(1.00m) }.Count + " " + new Money(2, "EUR"));
INamed named = new Box<int>("box", 3, new List<int>());
Console.WriteLine(named.Name + " " + named);
Console.WriteLine(new Box<int>("a", 1, new()) == new Box<int>("a", 1, new()));

readonly record struct Point(int X, int Y)
{
    public bool IsOrigin => X == 0 && Y == 0;
}

abstract record Shape(string Name)
{
    public string Tag { get; init; }
}

sealed record Circle(string Name, double Radius) : Shape(Name);

record Empty : Shape
{
    public Empty() : base("none") { }
}

record Money(decimal Amount, string Currency = "USD");

interface INamed { string Name { get; } }

record Box<T>(string Name, T Content, List<int> History) : INamed;
