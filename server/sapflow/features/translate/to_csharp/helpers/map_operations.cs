// helper: Get
public static V Get<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key) => `@GetOrDefault`(map, key, default);

// helper: GetValue
public static V? GetValue<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key) where V : struct => map.TryGetValue(key, out V value) ? value : null;

// helper: GetOrDefault
public static V GetOrDefault<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, V fallback) => map.TryGetValue(key, out V value) ? value : fallback;

// helper: Lookup
/// <summary>Null if the key is missing, whatever the type of the values.</summary>
public static object Lookup<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, object key) =>
    (key is K || (key == null && default(K) == null)) && map.TryGetValue((K)key, out V value) ? value : null;

// helper: Put
public static object Put<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, V value)
{
    object old = `@Lookup`(map, key);
    map[key] = value;
    return old;
}

// helper: PutIfAbsent
public static object PutIfAbsent<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, V value) => `@Lookup`(map, key) ?? `@Put`(map, key, value);

// helper: ReplaceValue
public static object ReplaceValue<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, V value) => map.ContainsKey(key) ? `@Put`(map, key, value) : null;

// helper: RemoveKey
public static object RemoveKey<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key)
{
    object old = `@Lookup`(map, key);
    map.Remove(key);
    return old;
}

// helper: PutAll
public static void PutAll<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, `System.Collections.Generic.IEnumerable`<`System.Collections.Generic.KeyValuePair`<K, V>> source)
{
    var entries = source.ToList();`System.Linq.*`
    (map as `@IHashed`<K, V>)?.Reserve(entries.Count);
    entries.ForEach(entry => map[entry.Key] = entry.Value);
}

// helper: SetValue
public static V SetValue<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, ref `System.Collections.Generic.KeyValuePair`<K, V> entry, V value)
{
    V old = entry.Value;
    entry = new(entry.Key, map[entry.Key] = value);
    return old;
}

// helper: IHashed
/// <summary>Where a key lands in a Java HashMap depends on the method that puts it there.</summary>
public interface IHashed<K, V>
{
    void Reserve(int count);

    void GrowIfFull();

    void AddFirst(K key, V value);
}

// helper: Compute
public static object Compute<K, V, TOld>(`System.Collections.Generic.IDictionary`<K, V> map, K key, `System.Func`<K, TOld, object> function)
{
    var hashed = map as `@IHashed`<K, V>;
    hashed?.GrowIfFull();
    object value = function(key, `@Lookup`(map, key) is TOld old ? old : default);
    if (value == null)
    {
        map.Remove(key);
    }
    else if (hashed != null && !map.ContainsKey(key))
    {
        hashed.AddFirst(key, (V)value);
    }
    else
    {
        map[key] = (V)value;
    }
    return value;
}

// helper: ComputeIfAbsent
public static V ComputeIfAbsent<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, `System.Func`<K, V> create) =>
    (V)`@Compute`<K, V, object>(map, key, (_, old) => old ?? create(key));

// helper: ComputeIfPresent
public static object ComputeIfPresent<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, `System.Func`<K, V, object> function) =>
    `@Lookup`(map, key) == null ? null : `@Compute`(map, key, function);

// helper: Merge
public static object Merge<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, V value, `System.Func`<V, V, object> combine) =>
    `@Compute`<K, V, object>(map, key, (_, old) => old == null ? value : combine((V)old, value));

// helper: ForEachEntry
public static void ForEachEntry<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, `System.Action`<K, V> action) => `@ForEach`(map, entry => action(entry.Key, entry.Value));

// helper: ReplaceValues
public static void ReplaceValues<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, `System.Func`<K, V, V> function) =>
    map.ToList().ForEach(entry => map[entry.Key] = function(entry.Key, entry.Value));`System.Linq.*`

// helper: KeyOf
public static object KeyOf<K, V>(`System.Collections.Generic.KeyValuePair`<K, V>? entry) => entry is var (key, _) ? key : null;

// helper: MapOf
public static `System.Collections.Generic.IDictionary`<K, V> MapOf<K, V>(params (K Key, V Value)[] entries) =>
    `@CopyOfMap`(entries.Select(entry => `System.Collections.Generic.KeyValuePair`.Create(entry.Key, entry.Value)));`System.Linq.*`

// helper: CopyOfMap
public static `System.Collections.Generic.IDictionary`<K, V> CopyOfMap<K, V>(`System.Collections.Generic.IEnumerable`<`System.Collections.Generic.KeyValuePair`<K, V>> entries) =>
    `@ReadOnlyMap`(new `System.Collections.Generic.Dictionary`<K, V>(entries, `@Equality`<K>.Instance));

// helper: ReadOnlyMap
public static `System.Collections.Generic.IDictionary`<K, V> ReadOnlyMap<K, V>(`System.Collections.Generic.IDictionary`<K, V> map) => new `System.Collections.ObjectModel.ReadOnlyDictionary`<K, V>(map);

// helper: ReplaceIfEqual
public static bool ReplaceIfEqual<K, V>(`System.Collections.Generic.IDictionary`<K, V> map, K key, V old, V value) =>
    `@AreEqual`(`@Lookup`(map, key), old) && `@ReplaceValue`(map, key, value) != null;
