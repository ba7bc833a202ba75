// helper: ForEach
public static void ForEach<T>(`System.Collections.Generic.IEnumerable`<T> items, `System.Action`<T> action)
{
    foreach (T item in items)
    {
        action(item);
    }
}

// helper: Peek
public static `System.Collections.Generic.IEnumerable`<T> Peek<T>(`System.Collections.Generic.IEnumerable`<T> items, `System.Action`<T> action)
{
    foreach (T item in items)
    {
        action(item);
        yield return item;
    }
}

// helper: Unfold
public static `System.Collections.Generic.IEnumerable`<T> Unfold<T>(T first, `System.Func`<T, bool> goesOn, `System.Func`<T, T> next)
{
    for (T item = first; goesOn(item); item = next(item))
    {
        yield return item;
    }
}

// helper: Generate
public static `System.Collections.Generic.IEnumerable`<T> Generate<T>(`System.Func`<T> next)
{
    while (true)
    {
        yield return next();
    }
}

// helper: Range
public static `System.Collections.Generic.IEnumerable`<T> Range<T>(T start, T end) where T : `System.Numerics.IBinaryInteger`<T> =>
    `@Unfold`(start, each => each < end, each => each + T.One);

// helper: RangeClosed
public static `System.Collections.Generic.IEnumerable`<T> RangeClosed<T>(T first, T last) where T : `System.Numerics.IBinaryInteger`<T> =>
    `@Unfold`(first, each => each <= last && each >= first, each => each + T.One);

// helper: Distinct
public static `System.Collections.Generic.IEnumerable`<T> Distinct<T>(`System.Collections.Generic.IEnumerable`<T> items) => items.Distinct(`@Equality`<T>.Instance);`System.Linq.*`

// helper: Sorted
public static `System.Collections.Generic.IEnumerable`<T> Sorted<T>(`System.Collections.Generic.IEnumerable`<T> items) => items.Order(`System.Collections.Generic.Comparer`<T>.Create(`@Compare`));`System.Linq.*`

// helper: FirstValue
public static T? FirstValue<T>(`System.Collections.Generic.IEnumerable`<T> items) where T : struct => items.Select(each => (T?)each).FirstOrDefault();`System.Linq.*`

// helper: Reduce
/// <summary>Null if there are no items.</summary>
public static object Reduce<T>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<T, T, T> combine) =>
    items.Aggregate((object)null, (result, each) => result == null ? each : combine((T)result, each));`System.Linq.*`

// helper: MapReduce
public static U MapReduce<T, U>(`System.Collections.Generic.IEnumerable`<T> items, U first, `System.Func`<T, U> map, `System.Func`<U, U, U> combine) =>
    items.Select(map).Aggregate(first, combine);`System.Linq.*`

// helper: Sum
/// <summary>As in Java, whole numbers wrap around, and the rounding errors of fractions are made up for.</summary>
public static T Sum<T>(`System.Collections.Generic.IEnumerable`<T> numbers) where T : `System.Numerics.INumber`<T>
{
    T sum = T.Zero, error = T.Zero, plain = T.Zero;
    foreach (T number in numbers)
    {
        T corrected = number - error, next = sum + corrected;
        (error, sum, plain) = (next - sum - corrected, next, plain + number);
    }
    return T.IsFinite(plain) ? sum - error : plain;
}

// helper: Average
public static double? Average<T>(`System.Collections.Generic.IEnumerable`<T> numbers) where T : `System.Numerics.INumber`<T> =>
    numbers.Select(double.CreateChecked).ToList() is { Count: > 0 } all ? `@Sum`(all) / all.Count : null;`System.Linq.*`

// helper: Statistics
public sealed class Statistics<T, TSum>(`System.Collections.Generic.IEnumerable`<T> numbers)
    where T : `System.Numerics.INumber`<T>
    where TSum : `System.Numerics.INumber`<TSum>
{
    private readonly `System.Collections.Generic.List`<T> all = [.. numbers];

    public long Count => all.Count;

    public TSum Total => `@Sum`(all.Select(TSum.CreateChecked));`System.Linq.*`

    public T Min => all.Aggregate(T.CreateSaturating(double.PositiveInfinity), T.Min);

    public T Max => all.Aggregate(T.CreateSaturating(double.NegativeInfinity), T.Max);

    public double Mean => `@Average`(all) ?? 0;

    public void Accept(T number) => all.Add(number);

    public override string ToString()
    {
        var (name, kind) = Min is double ? ("Double", "%f") : (Min is int ? "Int" : "Long", "%d");
        return `@Format`($"{name}SummaryStatistics{{count=%d, sum={kind}, min={kind}, average=%f, max={kind}}}", Count, Total, Min, Mean, Max);
    }
}

// helper: Joined
public static string Joined(`System.Collections.IEnumerable` items, string separator, string prefix = "", string suffix = "") =>
    prefix + `@Join`(separator, items) + suffix;

// helper: Collect
public static R Collect<T, R>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<R> create, `System.Action`<R, T> add)
{
    R result = create();
    `@ForEach`(items, item => add(result, item));
    return result;
}

// helper: Into
public static C Into<T, C>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<C> create) where C : `System.Collections.Generic.ICollection`<T> =>
    `@Collect`(items, create, (result, item) => result.Add(item));

// helper: Tee
public static R Tee<T, A, B, R>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<`System.Collections.Generic.List`<T>, A> first, `System.Func`<`System.Collections.Generic.List`<T>, B> second, `System.Func`<A, B, R> merge)
{
    `System.Collections.Generic.List`<T> all = [.. items];
    return merge(first(all), second(all));
}

// helper: GroupBy
public static `System.Collections.Generic.IDictionary`<K, `System.Collections.Generic.IList`<T>> GroupBy<T, K>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<T, K> key) =>
    `@GroupInto`(items, key, () => new `@HashMap`<K, `System.Collections.Generic.IList`<T>>(), group => (`System.Collections.Generic.IList`<T>)group);

// helper: GroupInto
public static M GroupInto<T, K, D, M>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<T, K> key, `System.Func`<M> create, `System.Func`<`System.Collections.Generic.List`<T>, D> finish)
    where M : `System.Collections.Generic.IDictionary`<K, D>
{
    M result = create();
    var keyed = items.Select(item => (Key: key(item), Item: item)).ToList();`System.Linq.*`
    var groups = result is `@ISorted`<K> sorted
        ? (`System.Collections.Generic.IDictionary`<K, `System.Collections.Generic.List`<T>>)new `System.Collections.Generic.SortedDictionary`<K, `System.Collections.Generic.List`<T>>(`System.Collections.Generic.Comparer`<K>.Create(sorted.Order))
        : new `System.Collections.Generic.Dictionary`<K, `System.Collections.Generic.List`<T>>(`@Equality`<K>.Instance);
    keyed.ForEach(each => `@ComputeIfAbsent`(groups, each.Key, _ => []).Add(each.Item));
    keyed.ForEach(each => `@ComputeIfAbsent`(result, each.Key, _ => finish(groups[each.Key])));
    return result;
}

// helper: Partition
public static `System.Collections.Generic.IDictionary`<K, D> Partition<T, K, D>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<T, bool> test, `System.Func`<`System.Collections.Generic.List`<T>, D> finish)
{
    var parts = items.ToLookup(test);`System.Linq.*`
    return new[] { false, true }.ToDictionary(key => (K)(object)key, key => finish([.. parts[key]]));
}

// helper: ToMap
public static `System.Collections.Generic.IDictionary`<K, V> ToMap<T, K, V>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<T, K> keyOf, `System.Func`<T, V> valueOf) =>
    `@Collect`(items, () => new `@HashMap`<K, V>(), (map, item) =>
    {
        var (key, value) = (keyOf(item), valueOf(item));
        if (`@PutIfAbsent`(map, key, value) is object old)
        {
            throw new `System.InvalidOperationException`(`@Text`($"Duplicate key {key} (attempted merging values {old} and {value})"));
        }
    });

// helper: MergeInto
public static M MergeInto<T, K, V, M>(`System.Collections.Generic.IEnumerable`<T> items, `System.Func`<T, K> key, `System.Func`<T, V> value, `System.Func`<V, V, V> merge, `System.Func`<M> create)
    where M : `System.Collections.Generic.IDictionary`<K, V> =>
    `@Collect`(items, create, (map, item) => `@Merge`(map, key(item), value(item), (old, given) => merge(old, given)));
