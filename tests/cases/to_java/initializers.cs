using System;
using System.Collections.Generic;
using System.Linq;

var orders = new List<Order>
{
    new Order { Id = Order.Next(), Lines = { "a", "b" }, Address = { City = "York" } },
    new() { Id = Order.Next(), ["rush"] = true },
};
Console.WriteLine(string.Join(";", orders.Select(each => new Order { Id = each.Id * 10 }).Concat(orders)));
Console.WriteLine(Order.Next() > 0 ? new Order { Id = Order.Next() } : null);
Console.WriteLine(Order.Codes["b"][0] + new Special().Id);

class Address { public string City = "none"; }

class Order
{
    public static readonly Dictionary<string, int[]> Codes = new() { ["a"] = new[] { 1 }, ["b"] = [2, 3] };
    private static int s_last;
    private readonly Dictionary<string, bool> _flags = new();

    public Order() { }
    public Order(Address address) => Address = address;

    public int Id { get; init; }
    public List<string> Lines { get; } = [];
    public Address Address { get; } = new Address { City = "Hull" };
    public bool this[string flag] { get => _flags.GetValueOrDefault(flag); set => _flags[flag] = value; }

    public static int Next() => ++s_last;
    public override string ToString() => $"{Id}:{Lines.Count}:{Address.City}:{this["rush"]}";
}

class Special : Order
{
    public Special() : base(new Address { City = "Bath" }) { }
}
