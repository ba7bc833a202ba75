using System;
using System.Collections.Generic;
using System.Linq;

var bus = new Bus();
bus.Subscribe<Opened>(opened => Console.WriteLine(opened.Name));
bus.Publish(Bus.Create<Opened>());
bus.Publish(3);
Console.WriteLine(bus.Latest<int>() + " " + bus.Count<Opened>() + " " + Bus.Read("Monday", DayOfWeek.Friday));
object tree = new Dictionary<string, object> { ["a"] = new List<object> { 1 } };
Console.WriteLine(tree is Dictionary<string, object> map && map["a"] is List<object> { Count: 1 });

class Opened { public string Name = "door"; }

class Bus
{
    private readonly Dictionary<Type, List<Delegate>> _handlers = new();
    private readonly List<object> _history = new();

    public static T Create<T>() where T : new() => new T();
    public static T Read<T>(string text, T fallback) where T : struct, Enum => Enum.TryParse<T>(text, out var value) ? value : fallback;

    public void Subscribe<T>(Action<T> handler)
    {
        if (!_handlers.ContainsKey(typeof(T))) _handlers[typeof(T)] = new List<Delegate>();
        _handlers[typeof(T)].Add(handler);
    }

    public void Publish<T>(T message)
    {
        _history.Add(message);
        Console.WriteLine(typeof(T).Name);
        foreach (var handler in _handlers.GetValueOrDefault(typeof(T)) ?? new()) ((Action<T>)handler)(message);
    }

    public int Count<T>() => _history.OfType<T>().Count();
    public T Latest<T>() => _history[^1] is T latest ? latest : default;
}
