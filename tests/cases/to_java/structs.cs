using System;
using System.Collections.Generic;
using System.Linq;

var body = new Body { Position = new Vector(1, 2) };
var twin = body;
twin.Position.X = 9;
twin.Position += new Vector(1, 1) * 2;
Console.WriteLine($"{body.Position} {twin.Position} {-body.Position == new Vector(-1, -2)} {(double)body.Position}");
var bodies = new List<Body> { body };
var copies = bodies.ToArray();
copies[0].Position.Y = 7;
Vector unset;
unset.X = 1;
unset.Y = 2;
Vector scaled = 3;
Console.WriteLine($"{bodies[0].Position} {copies[0].Position} {unset.Equals(body.Position)} {scaled} {new Body().Mass}");
var counter = new Counter(1);
var earlier = counter;
counter.Value++;
Console.WriteLine($"{earlier} {counter}");
var counters = new List<Counter> { counter };
counters[0].Step();
foreach (var each in counters) each.Step();
Console.WriteLine(counters[0]);

struct Vector
{
    public double X, Y;

    public Vector(double x, double y) => (X, Y) = (x, y);

    public static Vector operator +(Vector a, Vector b) => new(a.X + b.X, a.Y + b.Y);
    public static Vector operator *(Vector a, double factor) => new(a.X * factor, a.Y * factor);
    public static Vector operator -(Vector a) => a * -1;
    public static bool operator ==(Vector a, Vector b) => a.X == b.X && a.Y == b.Y;
    public static bool operator !=(Vector a, Vector b) => !(a == b);
    public static implicit operator Vector(int size) => new Vector(size, size);
    public static explicit operator double(Vector a) => a.X + a.Y;
    public override string ToString() => $"<{X}, {Y}>";
}

struct Body
{
    public Vector Position;
    public decimal Mass { get; set; }
}

record struct Counter(int Value)
{
    public void Step() => Value++;
}
