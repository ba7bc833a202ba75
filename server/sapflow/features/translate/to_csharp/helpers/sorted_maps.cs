// helper: ISorted
public interface ISorted<T>
{
    `System.Comparison`<T> Order { get; }
}

// helper: TreeMap
/// <summary>A sorted map. Its heads, tails and descending form are views of the same entries.</summary>
public class TreeMap<K, V>(`System.Comparison`<K> order = null) : `@MapBase`<K, V>, `@ISorted`<K>
{
    private readonly `System.Comparison`<K> ascending = order ?? `@Compare`;
    private `System.Collections.Generic.List`<Entry> entries = [];
    private `System.Func`<K, bool> isTooLow = _ => false, isTooHigh = _ => false;
    private bool isDescending;

    public TreeMap(`System.Collections.Generic.IEnumerable`<`System.Collections.Generic.KeyValuePair`<K, V>> source, `System.Comparison`<K> order = null) : this(order) => `@PutAll`(this, source);

    public `System.Comparison`<K> Order => isDescending ? `@Reversed`(ascending) : ascending;

    public override int Count => `System.Math`.Max(0, End - Start);

    private int Start => FirstWhere(key => !isTooLow(key));

    private int End => FirstWhere(isTooHigh);

    public TreeMap<K, V> Head(K limit, bool isIncluded) => View(key => Order(key, limit) >= (isIncluded ? 1 : 0), !isDescending);

    public TreeMap<K, V> Tail(K limit, bool isIncluded) => View(key => Order(key, limit) < (isIncluded ? 0 : 1), isDescending);

    public TreeMap<K, V> Descending()
    {
        var view = View(_ => false, false);
        view.isDescending = !isDescending;
        return view;
    }

    public `System.Collections.Generic.KeyValuePair`<K, V>? FirstEntry() => `@FirstValue`(this);

    public `System.Collections.Generic.KeyValuePair`<K, V>? LastEntry() => Descending().FirstEntry();

    public `System.Collections.Generic.KeyValuePair`<K, V>? FloorEntry(K key) => Head(key, true).LastEntry();

    public `System.Collections.Generic.KeyValuePair`<K, V>? LowerEntry(K key) => Head(key, false).LastEntry();

    public `System.Collections.Generic.KeyValuePair`<K, V>? CeilingEntry(K key) => Tail(key, true).FirstEntry();

    public `System.Collections.Generic.KeyValuePair`<K, V>? HigherEntry(K key) => Tail(key, false).FirstEntry();

    public `System.Collections.Generic.KeyValuePair`<K, V>? PollFirstEntry() => `@PollValue`(this);

    public `System.Collections.Generic.KeyValuePair`<K, V>? PollLastEntry() => Descending().PollFirstEntry();

    public K FirstKey() => `@Front`(this).Key;

    public K LastKey() => Descending().FirstKey();

    protected override Entry Find(K key) =>
        !isTooLow(key) && !isTooHigh(key) && entries.ElementAtOrDefault(Place(key)) is Entry entry && ascending(key, entry.Key) == 0 ? entry : null;`System.Linq.*`

    protected override void Insert(Entry entry) =>
        entries.Insert(isTooLow(entry.Key) || isTooHigh(entry.Key) ? throw new `System.ArgumentException`("key out of range") : Place(entry.Key), entry);

    protected override void Delete(Entry entry) => entries.RemoveAt(Place(entry.Key));

    protected override `System.Collections.Generic.IEnumerable`<Entry> Entries()
    {
        for (int start = Start, end = End, step = 0; start + step < end; step++)
        {
            yield return entries.ElementAtOrDefault(isDescending ? end - 1 - step : start + step);
        }
    }

    private int Place(K key) => FirstWhere(each => ascending(key, each) <= 0);

    private int FirstWhere(`System.Func`<K, bool> test)
    {
        int low = 0, high = entries.Count;
        while (low < high)
        {
            int middle = (low + high) / 2;
            (low, high) = test(entries[middle].Key) ? (low, middle) : (middle + 1, high);
        }
        return low;
    }

    private TreeMap<K, V> View(`System.Func`<K, bool> isOutside, bool isAbove) => new(ascending)
    {
        entries = entries,
        isDescending = isDescending,
        isTooLow = isAbove ? isTooLow : `@Or`(isTooLow, isOutside),
        isTooHigh = isAbove ? `@Or`(isTooHigh, isOutside) : isTooHigh,
    };
}
