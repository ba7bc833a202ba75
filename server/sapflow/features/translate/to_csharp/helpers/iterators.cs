// helper: IIterator
public interface IIterator<out T>
{
    bool HasNext();

    T Next();

    void Remove() => throw new `System.NotSupportedException`("remove");
}

// helper: Enumerate
public static `System.Collections.Generic.IEnumerator`<T> Enumerate<T>(`@IIterator`<T> iterator)
{
    while (iterator.HasNext())
    {
        yield return iterator.Next();
    }
}

// helper: Sequence
public sealed class Sequence<T>(`System.Func`<`@IIterator`<T>> iterator) : `System.Collections.Generic.IEnumerable`<T>
{
    public `System.Collections.Generic.IEnumerator`<T> GetEnumerator() => `@Enumerate`(iterator());

    `System.Collections.IEnumerator` `System.Collections.IEnumerable`.GetEnumerator() => GetEnumerator();
}

// helper: IRemovable
public interface IRemovable<T>
{
    /// <summary>Each item, with the action that removes just it.</summary>
    `System.Collections.Generic.IEnumerable`<(T Item, `System.Action` Remove)> Removable();
}

// helper: Iterate
public static `@IIterator`<T> Iterate<T>(`System.Collections.Generic.IEnumerable`<T> items) => items switch
{
    `System.Collections.Generic.IList`<T> list => new `@ListIterator`<T>(list, 0),
    `@IRemovable`<T> view => new `@Cursor`<T>(view.Removable().ToList()),`System.Linq.*`
    `System.Collections.Generic.LinkedList`<T> list => new `@Cursor`<T>(
        `@Unfold`(list.First, node => node != null, node => node.Next).Select(node => (node.Value, new `System.Action`(() => list.Remove(node)))).ToList()),
    `System.Collections.Generic.ICollection`<T> all => new `@Cursor`<T>(all.Select(item => (item, new `System.Action`(() => all.Remove(item)))).ToList()),
    _ => new `@Cursor`<T>(items.Select(item => (item, new `System.Action`(() => throw new `System.NotSupportedException`("remove"))))),
};

// helper: Cursor
private sealed class Cursor<T>(`System.Collections.Generic.IEnumerable`<(T Item, `System.Action` Remove)> source) : `@IIterator`<T>
{
    private readonly `System.Collections.Generic.IEnumerator`<(T Item, `System.Action` Remove)> items = source.GetEnumerator();
    private bool? hasNext;
    private `System.Action` remove;

    public bool HasNext() => hasNext ??= items.MoveNext();

    public T Next()
    {
        (T item, remove) = HasNext() ? items.Current : throw new `@NoSuchElementException`();
        hasNext = null;
        return item;
    }

    public void Remove()
    {
        (remove ?? throw new `System.InvalidOperationException`())();
        remove = null;
    }
}

// helper: ListIterator
public sealed class ListIterator<T>(`System.Collections.Generic.IList`<T> list, int start) : `@IIterator`<T>
{
    private int last = -1;

    public int NextIndex { get; private set; } = start;

    private int Last => last >= 0 ? last : throw new `System.InvalidOperationException`();

    public bool HasNext() => NextIndex < list.Count;

    public bool HasPrevious() => NextIndex > 0;

    public T Next() => HasNext() ? list[last = NextIndex++] : throw new `@NoSuchElementException`();

    public T Previous() => HasPrevious() ? list[last = --NextIndex] : throw new `@NoSuchElementException`();

    public void Set(T item) => list[Last] = item;

    public void Add(T item)
    {
        list.Insert(NextIndex++, item);
        last = -1;
    }

    public void Remove()
    {
        list.RemoveAt(Last);
        (NextIndex, last) = (last, -1);
    }
}

// helper: ForEachRemaining
public static void ForEachRemaining<T>(`@IIterator`<T> iterator, `System.Action`<T> action) => `@ForEach`(new `@Sequence`<T>(() => iterator), action);
