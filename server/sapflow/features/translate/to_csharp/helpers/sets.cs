// helper: CollectionBase
public abstract class CollectionBase<T> : `System.Collections.Generic.ICollection`<T>
{
    public abstract int Count { get; }

    public bool IsReadOnly => false;

    public virtual bool Add(T item) => throw new `System.NotSupportedException`();

    public virtual bool Remove(T item) => throw new `System.NotSupportedException`();

    public virtual bool Contains(T item) => Items().Contains(item, `@Equality`<T>.Instance);`System.Linq.*`

    public void Clear() => `@RemoveIf`(this, _ => true);

    public void CopyTo(T[] array, int start) => `@ForEach`(Items(), item => array[start++] = item);

    public `System.Collections.Generic.IEnumerator`<T> GetEnumerator() => Items().GetEnumerator();

    `System.Collections.IEnumerator` `System.Collections.IEnumerable`.GetEnumerator() => GetEnumerator();

    void `System.Collections.Generic.ICollection`<T>.Add(T item) => Add(item);

    protected abstract `System.Collections.Generic.IEnumerable`<T> Items();
}

// helper: SetBase
public abstract class SetBase<T> : `@CollectionBase`<T>, `System.Collections.Generic.ISet`<T>
{
    public void UnionWith(`System.Collections.Generic.IEnumerable`<T> other) => `@AddAll`(this, other);

    public void IntersectWith(`System.Collections.Generic.IEnumerable`<T> other) => `@RetainAll`(this, other);

    public void ExceptWith(`System.Collections.Generic.IEnumerable`<T> other) => `@RemoveAll`(this, other);

    public void SymmetricExceptWith(`System.Collections.Generic.IEnumerable`<T> other) => other.Distinct().ToList().ForEach(item => _ = Remove(item) || Add(item));`System.Linq.*`

    public bool IsSubsetOf(`System.Collections.Generic.IEnumerable`<T> other) => this.All(item => `@Includes`(other, item));

    public bool IsSupersetOf(`System.Collections.Generic.IEnumerable`<T> other) => other.All(Contains);

    public bool IsProperSubsetOf(`System.Collections.Generic.IEnumerable`<T> other) => IsSubsetOf(other) && !IsSupersetOf(other);

    public bool IsProperSupersetOf(`System.Collections.Generic.IEnumerable`<T> other) => IsSupersetOf(other) && !IsSubsetOf(other);

    public bool Overlaps(`System.Collections.Generic.IEnumerable`<T> other) => other.Any(Contains);

    public bool SetEquals(`System.Collections.Generic.IEnumerable`<T> other) => IsSubsetOf(other) && IsSupersetOf(other);
}

// helper: MapSet
/// <summary>The keys of a map, as Java's sets are.</summary>
public abstract class MapSet<T>(`System.Collections.Generic.IDictionary`<T, bool> map) : `@SetBase`<T>
{
    public override int Count => map.Count;

    public override bool Add(T item) => map.TryAdd(item, true);

    public override bool Remove(T item) => map.Remove(item);

    public override bool Contains(T item) => map.ContainsKey(item);

    protected override `System.Collections.Generic.IEnumerable`<T> Items() => map.Keys;
}

// helper: JavaHashSet
public class JavaHashSet<T>(int capacity = 0) : `@MapSet`<T>(new `@HashMap`<T, bool>(capacity))
{
    public JavaHashSet(`System.Collections.Generic.IEnumerable`<T> items) : this(`System.Math`.Max((int)(items.Count() / 0.75f) + 1, 16)) => UnionWith(items);`System.Linq.*`
}

// helper: LinkedHashSet
public class LinkedHashSet<T>() : `@MapSet`<T>(new `@LinkedHashMap`<T, bool>())
{
    public LinkedHashSet(`System.Collections.Generic.IEnumerable`<T> items) : this() => UnionWith(items);
}

// helper: TreeSet
/// <summary>A sorted set. The methods that give an object give null if there is no such item.</summary>
public class TreeSet<T> : `@MapSet`<T>, `@ISorted`<T>
{
    private readonly `@TreeMap`<T, bool> map;

    public TreeSet(`System.Comparison`<T> order = null) : this(new `@TreeMap`<T, bool>(order))
    {
    }

    public TreeSet(`System.Collections.Generic.IEnumerable`<T> items, `System.Comparison`<T> order = null) : this(order) => UnionWith(items);

    private TreeSet(`@TreeMap`<T, bool> map) : base(map) => this.map = map;

    public `System.Comparison`<T> Order => map.Order;

    public T First() => map.FirstKey();

    public T Last() => map.LastKey();

    public object Floor(T item) => `@KeyOf`(map.FloorEntry(item));

    public object Ceiling(T item) => `@KeyOf`(map.CeilingEntry(item));

    public object Lower(T item) => `@KeyOf`(map.LowerEntry(item));

    public object Higher(T item) => `@KeyOf`(map.HigherEntry(item));

    public object PollFirst() => `@KeyOf`(map.PollFirstEntry());

    public object PollLast() => `@KeyOf`(map.PollLastEntry());

    public TreeSet<T> Head(T limit, bool isIncluded) => new(map.Head(limit, isIncluded));

    public TreeSet<T> Tail(T limit, bool isIncluded) => new(map.Tail(limit, isIncluded));

    public TreeSet<T> Descending() => new(map.Descending());
}

// helper: SetView
private sealed class SetView<T>(`System.Collections.Generic.ICollection`<T> items, bool allowsRemoval) : `@SetBase`<T>
{
    public override int Count => items.Count;

    public override bool Contains(T item) => items.Contains(item);

    public override bool Remove(T item) => allowsRemoval ? items.Remove(item) : base.Remove(item);

    protected override `System.Collections.Generic.IEnumerable`<T> Items() => items;
}

// helper: Unmodifiable
public static `System.Collections.Generic.ISet`<T> Unmodifiable<T>(`System.Collections.Generic.ICollection`<T> items) => new `@SetView`<T>(items, allowsRemoval: false);

// helper: AsSet
public static `System.Collections.Generic.ISet`<T> AsSet<T>(`System.Collections.Generic.ICollection`<T> items) => items as `System.Collections.Generic.ISet`<T> ?? new `@SetView`<T>(items, allowsRemoval: true);

// helper: SetOf
public static `System.Collections.Generic.ISet`<T> SetOf<T>(params T[] items) => `@Unmodifiable`(new `System.Collections.Generic.HashSet`<T>(items, `@Equality`<T>.Instance));
