// helper: Front
public static T Front<T>(`System.Collections.Generic.ICollection`<T> queue) => queue.Count > 0 ? queue.First() : throw new `@NoSuchElementException`();`System.Linq.*`

// helper: Back
public static T Back<T>(`System.Collections.Generic.LinkedList`<T> queue) => queue.Count > 0 ? queue.Last.Value : throw new `@NoSuchElementException`();

// helper: Dequeue
public static T Dequeue<T>(`System.Collections.Generic.ICollection`<T> queue)
{
    T first = `@Front`(queue);
    queue.Remove(first);
    return first;
}

// helper: RemoveLast
public static T RemoveLast<T>(`System.Collections.Generic.LinkedList`<T> queue)
{
    T last = `@Back`(queue);
    queue.RemoveLast();
    return last;
}

// helper: Poll
public static T Poll<T>(`System.Collections.Generic.ICollection`<T> queue) => queue.Count > 0 ? `@Dequeue`(queue) : default;

// helper: PollValue
public static T? PollValue<T>(`System.Collections.Generic.ICollection`<T> queue) where T : struct => queue.Count > 0 ? `@Dequeue`(queue) : null;

// helper: PollLast
public static object PollLast<T>(`System.Collections.Generic.LinkedList`<T> queue) => queue.Count > 0 ? `@RemoveLast`(queue) : null;

// helper: PeekLast
public static object PeekLast<T>(`System.Collections.Generic.LinkedList`<T> queue) => queue.Count > 0 ? queue.Last.Value : null;

// helper: Heap
/// <summary>A priority queue laid out as Java's, so that ties and enumeration come out the same.</summary>
public sealed class Heap<T>(`System.Comparison`<T> order = null) : `System.Collections.Generic.ICollection`<T>
{
    private readonly `System.Collections.Generic.List`<T> items = [];
    private readonly `System.Comparison`<T> order = order ?? `@Compare`;

    public Heap(`System.Collections.Generic.IEnumerable`<T> source) : this((source as Heap<T>)?.order ?? (source as `@ISorted`<T>)?.Order)
    {
        items.AddRange(source);
        for (int index = Count / 2 - 1; index >= 0; index--)
        {
            Sink(index);
        }
    }

    public int Count => items.Count;

    public bool IsReadOnly => false;

    public void Add(T item)
    {
        items.Add(item);
        Rise(Count - 1);
    }

    public bool Remove(T item)
    {
        int index = items.IndexOf(item);
        if (index >= 0)
        {
            items[index] = items[^1];
            items.RemoveAt(Count - 1);
        }
        if (index >= 0 && index < Count && Sink(index) == index)
        {
            Rise(index);
        }
        return index >= 0;
    }

    public void Clear() => items.Clear();

    public bool Contains(T item) => items.Contains(item);

    public void CopyTo(T[] array, int start) => items.CopyTo(array, start);

    public `System.Collections.Generic.IEnumerator`<T> GetEnumerator() => items.GetEnumerator();

    `System.Collections.IEnumerator` `System.Collections.IEnumerable`.GetEnumerator() => GetEnumerator();

    private void Rise(int index)
    {
        for (; index > 0 && order(items[index], items[(index - 1) / 2]) < 0; index = (index - 1) / 2)
        {
            `@Swap`(items, index, (index - 1) / 2);
        }
    }

    private int Sink(int index)
    {
        int child = 2 * index + 1;
        child += child + 1 < Count && order(items[child], items[child + 1]) > 0 ? 1 : 0;
        if (child >= Count || order(items[index], items[child]) <= 0)
        {
            return index;
        }
        `@Swap`(items, index, child);
        return Sink(child);
    }
}

// helper: RemoveLastEqual
public static bool RemoveLastEqual<T>(`System.Collections.Generic.LinkedList`<T> queue, T item)
{
    int index = `@LastIndexOfItem`(queue, item);
    if (index >= 0)
    {
        `@AsList`(queue).RemoveAt(index);
    }
    return index >= 0;
}
