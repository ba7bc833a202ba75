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
/// <summary>A set of another element type gives a copy, which cannot be changed.</summary>
public static `System.Collections.Generic.ISet`<T> CastSet<T>(object value) => value is null or `System.Collections.Generic.ISet`<T> ? (`System.Collections.Generic.ISet`<T>)value : `@SetOf`(`@Items`<T>(value).ToArray());

// helper: CastMap
/// <summary>A map of other types gives a copy, which cannot be changed.</summary>
public static `System.Collections.Generic.IDictionary`<K, V> CastMap<K, V>(object value) => value is null or `System.Collections.Generic.IDictionary`<K, V>
    ? (`System.Collections.Generic.IDictionary`<K, V>)value
    : `@MapOf`(`@Items`<object>((`System.Collections.IDictionary`)value).Select(each => `@AsEntry`(each).Value).Select(each => ((K)each.Key, (V)each.Value)).ToArray());

// helper: IsSequence
public static bool IsSequence<T>(object value, out `System.Collections.Generic.IEnumerable`<T> items) =>
    (items = value is `System.Collections.IEnumerable` and not (string or `System.Array` or `System.Collections.IDictionary`) ? `@Items`<T>(value) : null) != null;

// helper: IsCollection
public static bool IsCollection<T>(object value, out `System.Collections.Generic.ICollection`<T> items) =>
    (items = value != null && (`@IsListLike`(value) || `@IsSetLike`(value)) ? `@CastCollection`<T>(value) : null) != null;

// helper: IsList
public static bool IsList<T>(object value, out `System.Collections.Generic.IList`<T> list) => (list = `@IsListLike`(value) ? `@CastList`<T>(value) : null) != null;

// helper: IsSet
public static bool IsSet<T>(object value, out `System.Collections.Generic.ISet`<T> set) => (set = value != null && `@IsSetLike`(value) ? `@CastSet`<T>(value) : null) != null;

// helper: IsMap
public static bool IsMap<K, V>(object value, out `System.Collections.Generic.IDictionary`<K, V> map) =>
    (map = value is `System.Collections.IDictionary` ? `@CastMap`<K, V>(value) : null) != null;
