// helper: MapBase
/// <summary>What the maps with Java's order of entries have in common.</summary>
public abstract class MapBase<K, V> : `System.Collections.Generic.IDictionary`<K, V>, `System.Collections.IDictionary`
{
    public abstract int Count { get; }

    public `System.Collections.Generic.ICollection`<K> Keys => new KeyView(this);

    public `System.Collections.Generic.ICollection`<V> Values => new ValueView(this);

    public bool IsReadOnly => false;

    bool `System.Collections.IDictionary`.IsFixedSize => false;

    bool `System.Collections.ICollection`.IsSynchronized => false;

    object `System.Collections.ICollection`.SyncRoot => this;

    `System.Collections.ICollection` `System.Collections.IDictionary`.Keys => Keys.ToList();`System.Linq.*`

    `System.Collections.ICollection` `System.Collections.IDictionary`.Values => Values.ToList();

    public V this[K key]
    {
        get => TryGetValue(key, out V value) ? value : throw new `System.Collections.Generic.KeyNotFoundException`();
        set
        {
            if (Touch(Find(key)) is Entry entry)
            {
                Change(entry, value);
            }
            else
            {
                Insert(new Entry(key, value));
            }
        }
    }

    object `System.Collections.IDictionary`.this[object key]
    {
        get => `@Lookup`(this, key);
        set => this[(K)key] = (V)value;
    }

    public bool TryGetValue(K key, out V value)
    {
        Entry entry = Touch(Find(key));
        value = entry == null ? default : entry.Value;
        return entry != null;
    }

    public bool Remove(K key)
    {
        Entry entry = Find(key);
        if (entry != null)
        {
            Delete(entry);
        }
        return entry != null;
    }

    public bool ContainsKey(K key) => Find(key) != null;

    public void Add(K key, V value) => this[key] = value;

    public void Add(`System.Collections.Generic.KeyValuePair`<K, V> entry) => Add(entry.Key, entry.Value);

    public bool Contains(`System.Collections.Generic.KeyValuePair`<K, V> entry) => Find(entry.Key) is Entry found && `@AreEqual`(found.Value, entry.Value);

    public bool Remove(`System.Collections.Generic.KeyValuePair`<K, V> entry) => Contains(entry) && Remove(entry.Key);

    public void Clear() => Entries().ToList().ForEach(Delete);

    public void CopyTo(`System.Collections.Generic.KeyValuePair`<K, V>[] array, int start) => `@ForEach`(this, entry => array[start++] = entry);

    public `System.Collections.Generic.IEnumerator`<`System.Collections.Generic.KeyValuePair`<K, V>> GetEnumerator()
    {
        int count = Count;
        foreach (Entry entry in Entries())
        {
            yield return Count == count ? new(entry.Key, entry.Value) : throw new `@ConcurrentModificationException`();
        }
    }

    `System.Collections.IEnumerator` `System.Collections.IEnumerable`.GetEnumerator() => GetEnumerator();

    `System.Collections.IDictionaryEnumerator` `System.Collections.IDictionary`.GetEnumerator() => ((`System.Collections.IDictionary`)this.ToDictionary()).GetEnumerator();

    void `System.Collections.IDictionary`.Add(object key, object value) => Add((K)key, (V)value);

    bool `System.Collections.IDictionary`.Contains(object key) => key is K typed && ContainsKey(typed);

    void `System.Collections.IDictionary`.Remove(object key) => Remove((K)key);

    void `System.Collections.ICollection`.CopyTo(`System.Array` array, int start) => this.ToArray().CopyTo(array, start);

    protected abstract Entry Find(K key);

    protected abstract void Insert(Entry entry);

    protected abstract void Delete(Entry entry);

    protected abstract `System.Collections.Generic.IEnumerable`<Entry> Entries();

    protected virtual Entry Touch(Entry entry) => entry;

    protected virtual void Change(Entry entry, V value) => entry.Value = value;

    protected sealed class Entry(K key, V value)
    {
        public K Key { get; } = key;

        public V Value { get; set; } = value;
    }

    private sealed class KeyView(MapBase<K, V> map) : `@SetBase`<K>
    {
        public override int Count => map.Count;

        public override bool Contains(K key) => map.ContainsKey(key);

        public override bool Remove(K key) => map.Remove(key);

        protected override `System.Collections.Generic.IEnumerable`<K> Items() => map.Select(entry => entry.Key);
    }

    private sealed class ValueView(MapBase<K, V> map) : `@CollectionBase`<V>, `@IRemovable`<V>
    {
        public override int Count => map.Count;

        public override bool Remove(V value) => map.Entries().FirstOrDefault(entry => `@AreEqual`(value, entry.Value)) is Entry found && map.Remove(found.Key);

        public `System.Collections.Generic.IEnumerable`<(V, `System.Action`)> Removable() => map.Entries().Select(entry => (entry.Value, new `System.Action`(() => map.Delete(entry))));

        protected override `System.Collections.Generic.IEnumerable`<V> Items() => map.Select(entry => entry.Value);
    }
}

// helper: HashMap
/// <summary>Keeps its entries in the buckets that Java's HashMap would, and so gives them in the same order.</summary>
public class HashMap<K, V>(int capacity = 0) : `@MapBase`<K, V>, `@IHashed`<K, V>
{
    private `System.Collections.Generic.List`<Entry>[] buckets;
    private int count;

    public HashMap(`System.Collections.Generic.IEnumerable`<`System.Collections.Generic.KeyValuePair`<K, V>> entries) : this() => `@PutAll`(this, entries);

    public override int Count => count;

    public void Reserve(int more)
    {
        capacity = buckets == null && more > 0 ? `System.Math`.Max(capacity, (int)(more / 0.75f + 1)) : capacity;
        while (buckets != null && more > buckets.Length * 3 / 4)
        {
            Grow();
        }
    }

    public void GrowIfFull()
    {
        if (buckets == null || count > buckets.Length * 3 / 4)
        {
            Grow();
        }
    }

    public void AddFirst(K key, V value)
    {
        Bucket(key).Insert(0, new Entry(key, value));
        count++;
    }

    protected override Entry Find(K key) => buckets == null ? null : Bucket(key).Find(entry => `@AreEqual`(key, entry.Key));

    protected override void Insert(Entry entry)
    {
        if (buckets == null)
        {
            Grow();
        }
        var bucket = Bucket(entry.Key);
        bucket.Add(entry);
        if (bucket.Count > 8 && buckets.Length < 64)
        {
            Grow();
        }
        count++;
        GrowIfFull();
    }

    protected override void Delete(Entry entry) => count -= Bucket(entry.Key).Remove(entry) ? 1 : 0;

    protected override `System.Collections.Generic.IEnumerable`<Entry> Entries() => (buckets ?? []).SelectMany(bucket => bucket?.ToArray() ?? []);`System.Linq.*`

    private `System.Collections.Generic.List`<Entry> Bucket(K key)
    {
        int hash = `@Hash`(key);
        return buckets[(hash ^ (hash >>> 16)) & (buckets.Length - 1)] ??= [];
    }

    private void Grow()
    {
        var entries = Entries().ToList();
        buckets = new `System.Collections.Generic.List`<Entry>[buckets?.Length * 2 ?? (int)`System.Numerics.BitOperations`.RoundUpToPowerOf2(capacity > 0 ? (uint)capacity : 16)];
        entries.ForEach(entry => Bucket(entry.Key).Add(entry));
    }
}

// helper: LinkedHashMap
/// <summary>Gives its entries in the order in which they were added, or last used.</summary>
public class LinkedHashMap<K, V>(bool inAccessOrder = false) : `@MapBase`<K, V>
{
    private static readonly object NullKey = new();
    private readonly `System.Collections.Generic.Dictionary`<object, `System.Collections.Generic.LinkedListNode`<Entry>> nodes = new(`@Equality`<object>.Instance);
    private readonly `System.Collections.Generic.LinkedList`<Entry> order = new();

    public LinkedHashMap(`System.Collections.Generic.IEnumerable`<`System.Collections.Generic.KeyValuePair`<K, V>> entries) : this() => `@PutAll`(this, entries);

    public override int Count => order.Count;

    protected virtual bool RemoveEldestEntry(`System.Collections.Generic.KeyValuePair`<K, V> eldest) => false;

    protected override Entry Find(K key) => nodes.GetValueOrDefault(key ?? NullKey)?.Value;

    protected override void Insert(Entry entry)
    {
        nodes[entry.Key ?? NullKey] = order.AddLast(entry);
        Entry eldest = order.First.Value;
        if (RemoveEldestEntry(new(eldest.Key, eldest.Value)))
        {
            Remove(eldest.Key);
        }
    }

    protected override void Delete(Entry entry)
    {
        nodes.Remove(entry.Key ?? NullKey, out var node);
        order.Remove(node);
    }

    protected override Entry Touch(Entry entry)
    {
        if (inAccessOrder && entry != null)
        {
            Delete(entry);
            nodes[entry.Key ?? NullKey] = order.AddLast(entry);
        }
        return entry;
    }

    protected override `System.Collections.Generic.IEnumerable`<Entry> Entries() => order;
}

// helper: Hashtable
/// <summary>Gives its entries in the order of Java's Hashtable, from the last bucket to the first.</summary>
public class Hashtable<K, V> : `@MapBase`<K, V>
{
    private `System.Collections.Generic.List`<Entry>[] buckets = new `System.Collections.Generic.List`<Entry>[11];
    private int count;

    public override int Count => count;

    protected override Entry Find(K key) => Bucket(key).Find(entry => `@AreEqual`(key, entry.Key));

    protected override void Insert(Entry entry)
    {
        if (count++ >= buckets.Length * 3 / 4)
        {
            var entries = Entries().ToList();`System.Linq.*`
            buckets = new `System.Collections.Generic.List`<Entry>[buckets.Length * 2 + 1];
            entries.ForEach(each => Bucket(each.Key).Insert(0, each));
        }
        Bucket(entry.Key).Insert(0, entry);
    }

    protected override void Delete(Entry entry) => count -= Bucket(entry.Key).Remove(entry) ? 1 : 0;

    protected override `System.Collections.Generic.IEnumerable`<Entry> Entries() => `System.Linq.Enumerable`.Reverse(buckets).SelectMany(bucket => bucket?.ToArray() ?? []);

    private `System.Collections.Generic.List`<Entry> Bucket(K key) => buckets[(`@Hash`(`@RequireNonNull`(key)) & int.MaxValue) % buckets.Length] ??= [];
}
