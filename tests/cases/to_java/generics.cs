using System;
using System.Collections.Generic;
using System.Linq;
using System.Collections;

var tree = new Tree<string> { "pear", "Apple", "fig" };
Console.WriteLine(string.Join(",", tree) + tree.Count() + Largest(new[] { 1.5, 2.5 }));
IStore<int> store = new Numbers();
store.Put(4);
Console.WriteLine(store.Last + 1);
Result<int> failed = Result<int>.Fail("no"), passed = 5;
Console.WriteLine($"{failed.Value} {failed.Error} {passed.Map(each => each / 2.0).Value} {Result.Ok("x").Value}");
Console.WriteLine(failed.TryGet(out int value) + " " + value);
IEnumerable<object> objects = new List<string> { "a" };
Console.WriteLine(objects.First() + Sum(new List<int> { 1 }) + Sum(new List<string> { "ab" }));

static T Largest<T>(IEnumerable<T> items) where T : IComparable<T> => items.Aggregate((a, b) => a.CompareTo(b) >= 0 ? a : b);
static string Sum<T>(List<T> items) => Totals.Of(items.Select(each => each.ToString()).ToList()) + "" + Totals.Of(new List<int> { 2 });

static class Totals
{
    public static int Of(List<int> items) => items.Sum();
    public static int Of(List<string> items) => items.Sum(each => each.Length);
}

class Tree<T> : IEnumerable<T> where T : IComparable<T>
{
    private class Node
    {
        public T Value;
        public Node Left, Right;
    }

    private Node _root;

    public void Add(T value) => _root = Insert(_root, value);

    private static Node Insert(Node node, T value)
    {
        if (node is null) return new Node { Value = value };
        if (value.CompareTo(node.Value) < 0) node.Left = Insert(node.Left, value);
        else node.Right = Insert(node.Right, value);
        return node;
    }

    private static IEnumerable<T> Walk(Node node)
    {
        if (node == null) yield break;
        foreach (var each in Walk(node.Left)) yield return each;
        yield return node.Value;
        foreach (var each in Walk(node.Right)) yield return each;
    }

    public IEnumerator<T> GetEnumerator() => Walk(_root).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

interface IStore<T>
{
    T Last { get; }
    void Put(T item);
}

class Numbers : IStore<int>
{
    public int Last { get; private set; }
    public void Put(int item) => Last = item;
}

static class Result
{
    public static Result<T> Ok<T>(T value) => new Result<T>(value, null);
}

class Result<T>(T value, string error)
{
    public T Value => value;
    public string Error { get; } = error;

    public static Result<T> Fail(string error) => new(default, error);
    public static implicit operator Result<T>(T value) => new(value, null);
    public Result<R> Map<R>(Func<T, R> change) => Error == null ? Result.Ok(change(Value)) : Result<R>.Fail(Error);

    public bool TryGet(out T found)
    {
        found = Error == null ? value : default;
        return Error == null;
    }
}
