// helper: Items
public static `System.Collections.Generic.IEnumerable`<T> Items<T>(object items) => ((`System.Collections.IEnumerable`)items)?.Cast<T>();`System.Linq.*`

// helper: CastList
/// <summary>Java's casts ignore type arguments, so a list of another element type is seen through a view.</summary>
public static `System.Collections.Generic.IList`<T> CastList<T>(object value) => value switch
{
    null or `System.Collections.Generic.IList`<T> => (`System.Collections.Generic.IList`<T>)value,
    `System.Collections.IList` list => new `@ListView`<T>(
        () => list.Count, index => (T)list[index], (index, item) => list[index] = item, (index, item) => list.Insert(index, item), list.RemoveAt),
    _ => `@Items`<T>(value).ToList().AsReadOnly(),
};

// helper: CastCollection
public static `System.Collections.Generic.ICollection`<T> CastCollection<T>(object value) =>
    value as `System.Collections.Generic.ICollection`<T> ?? (value != null && `@IsSetLike`(value) ? `@CastSet`<T>(value) : `@CastList`<T>(value));

// helper: CastSet
public static `System.Collections.Generic.ISet`<T> CastSet<T>(object value) => (`System.Collections.Generic.ISet`<T>)(value is null or `System.Collections.Generic.ISet`<T>
    ? value
    : `System.Activator`.CreateInstance(typeof(`@CastSetView`<,>).MakeGenericType(`@ItemType`(value) ?? throw new `System.InvalidCastException`(), typeof(T)), value));

// helper: ItemType
private static `System.Type` ItemType(object collection) => collection?.GetType().GetInterface("ICollection\u00601")?.GenericTypeArguments[0];

// helper: CastSetView
private sealed class CastSetView<S, T>(`System.Collections.Generic.ICollection`<S> items) : `@SetBase`<T>
{
    public override int Count => items.Count;

    public override bool Contains(T item) => `@Includes`(items, item);

    public override bool Remove(T item) => Contains(item) && items.Remove((S)(object)item);

    public override bool Add(T item) => ((`System.Collections.Generic.ISet`<S>)items).Add((S)(object)item);

    protected override `System.Collections.Generic.IEnumerable`<T> Items() => items.Cast<T>();`System.Linq.*`
}

// helper: CastMap
public static `System.Collections.Generic.IDictionary`<K, V> CastMap<K, V>(object value) => value is null or `System.Collections.Generic.IDictionary`<K, V>
    ? (`System.Collections.Generic.IDictionary`<K, V>)value
    : new `@CastMapView`<K, V>((`System.Collections.IDictionary`)value);

// helper: CastMapView
private sealed class CastMapView<K, V>(`System.Collections.IDictionary` map) : `@MapBase`<K, V>
{
    public override int Count => map.Count;

    protected override Entry Find(K key) =>
        key == null ? Entries().FirstOrDefault(entry => entry.Key == null) : map.Contains(key) ? new(key, (V)map[key]) : null;

    protected override void Insert(Entry entry) => Change(entry, entry.Value);

    protected override void Change(Entry entry, V value) => map[entry.Key] = value;

    protected override void Delete(Entry entry) => map.Remove(entry.Key);

    protected override `System.Collections.Generic.IEnumerable`<Entry> Entries() =>
        `@Items`<object>(map).Select(each => `@AsEntry`(each).Value).Select(each => new Entry((K)each.Key, (V)each.Value)).ToList();`System.Linq.*`
}

// helper: IsText
public static bool IsText(object value, out string text) => (text = value is string or `System.Text.StringBuilder` ? value.ToString() : null) != null;

// helper: IsSequence
public static bool IsSequence<T>(object value, out `System.Collections.Generic.IEnumerable`<T> items) =>
    (items = value is `System.Collections.IEnumerable` and not (string or `System.Array` or `System.Collections.IDictionary`) ? `@Items`<T>(value) : null) != null;

// helper: IsCollection
public static bool IsCollection<T>(object value, out `System.Collections.Generic.ICollection`<T> items) =>
    (items = value is not (`System.Array` or `System.Collections.IDictionary`) && `@ItemType`(value) != null ? `@CastCollection`<T>(value) : null) != null;

// helper: IsList
public static bool IsList<T>(object value, out `System.Collections.Generic.IList`<T> list) => (list = `@IsListLike`(value) ? `@CastList`<T>(value) : null) != null;

// helper: IsSet
public static bool IsSet<T>(object value, out `System.Collections.Generic.ISet`<T> set) => (set = value != null && `@IsSetLike`(value) ? `@CastSet`<T>(value) : null) != null;

// helper: IsMap
public static bool IsMap<K, V>(object value, out `System.Collections.Generic.IDictionary`<K, V> map) =>
    (map = value is `System.Collections.IDictionary` ? `@CastMap`<K, V>(value) : null) != null;
