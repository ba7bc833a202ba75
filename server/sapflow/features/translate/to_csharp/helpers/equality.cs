// helper: IsSetLike
private static bool IsSetLike(object value) =>
    value is not `System.Collections.IDictionary` && `System.Array`.Exists(value.GetType().GetInterfaces(), each => each.Name == "ISet\u00601");

// helper: IsListLike
private static bool IsListLike(object value) =>
    value is not `System.Array` && value is `System.Collections.IEnumerable` and not string && (value is `System.Collections.IList`
        || value.GetType().Name == "LinkedList\u00601"
        || `System.Array`.Exists(value.GetType().GetInterfaces(), each => each.Name == "IList\u00601"));

// helper: AreEqual
/// <summary>Java's equals, which compares collections by their contents.</summary>
public static bool AreEqual(object first, object second)
{
    if ((first, second) is (double, double) or (float, float))
    {
        return `@CompareDoubles`(`System.Convert`.ToDouble(first), `System.Convert`.ToDouble(second)) == 0;
    }
    if (first is `System.Collections.IEnumerable` left and not string && second is `System.Collections.IEnumerable` right && !`@HasOwn`(first, "Equals"))
    {
        var (these, those) = (left.Cast<object>(), right.Cast<object>());`System.Linq.*`
        if (`@IsListLike`(first) && `@IsListLike`(second))
        {
            return these.SequenceEqual(those, `@Equality`<object>.Instance);
        }
        if ((`@IsSetLike`(first) && `@IsSetLike`(second)) || (first is `System.Collections.IDictionary` && second is `System.Collections.IDictionary`))
        {
            return these.ToHashSet(`@Equality`<object>.Instance).SetEquals(those);
        }
    }
    return `@AsEntry`(first) is var (key, value) && `@AsEntry`(second) is var (otherKey, otherValue)
        ? AreEqual(key, otherKey) && AreEqual(value, otherValue)
        : Equals(first, second);
}

// helper: AreSame
public static bool AreSame(object first, object second) =>
    first is `System.ValueType` ? first.Equals(second) : ReferenceEquals(first, second);

// helper: ShareBox
/// <summary>Java's == on values that were boxed separately, of which only small ones share their box.</summary>
public static bool ShareBox(object first, object second) =>
    first is not (double or float) && first.Equals(second) && `System.Convert`.ToInt64(first) is >= -128 and <= 127;

// helper: Equality
public sealed class Equality<T> : `System.Collections.Generic.IEqualityComparer`<T>
{
    public static readonly Equality<T> Instance = new();

    public bool Equals(T first, T second) => `@AreEqual`(first, second);

    public int GetHashCode(T value) => `@Hash`(value);
}

// helper: Hash
/// <summary>Java's hashCode.</summary>
public static int Hash(object value) => value switch
{
    null => 0,
    int number => number,
    string text => text.Aggregate(0, (hash, each) => 31 * hash + each),`System.Linq.*`
    char or short or sbyte => `System.Convert`.ToInt32(value),
    long number => (int)(number ^ (number >>> 32)),
    double.NaN => 0x7ff80000,
    float.NaN => 0x7fc00000,
    double number => Hash(`System.BitConverter`.DoubleToInt64Bits(number)),
    float number => `System.BitConverter`.SingleToInt32Bits(number),
    bool flag => flag ? 1231 : 1237,
    `System.DateOnly` date => (date.Year & -2048) ^ ((date.Year << 11) + (date.Month << 6) + date.Day),
    `System.Collections.IEnumerable` items when !`@HasOwn`(value, "GetHashCode") && `@IsListLike`(value) => `@HashAll`(items),
    `System.Collections.IEnumerable` items when items is `System.Collections.IDictionary` || `@IsSetLike`(value) =>
        items.Cast<object>().Aggregate(0, (hash, each) => hash + Hash(each)),
    _ when `@AsEntry`(value) is var (key, item) => Hash(key) ^ Hash(item),
    _ => value.GetHashCode(),
};

// helper: HashAll
public static int HashAll(`System.Collections.IEnumerable` values) =>
    values?.Cast<object>().Aggregate(1, (hash, each) => 31 * hash + `@Hash`(each)) ?? 0;`System.Linq.*`

// helper: HashRecord
public static int HashRecord(params object[] values) => values.Aggregate(0, (hash, each) => 31 * hash + `@Hash`(each));`System.Linq.*`

// helper: DeepHash
public static int DeepHash(object value) =>
    value is `System.Array` items ? items.Cast<object>().Aggregate(1, (hash, each) => 31 * hash + DeepHash(each)) : `@Hash`(value);`System.Linq.*`

// helper: Compare
/// <summary>Java's natural order.</summary>
public static int Compare<T>(T first, T second) => first switch
{
    int number when second is int other => number.CompareTo(other),
    string text => `@CompareStrings`(text, (string)(object)second),
    char or short or sbyte or `System.Enum` => `System.Convert`.ToInt32(first) - `System.Convert`.ToInt32(second),
    double or float => `@CompareDoubles`(`System.Convert`.ToDouble(first), `System.Convert`.ToDouble(second)),
    `System.IComparable`<T> comparable => comparable.CompareTo(second),
    `System.IComparable` comparable => comparable.CompareTo(second),
    _ => ((dynamic)first ?? throw new `System.NullReferenceException`()).CompareTo((dynamic)second),
};

// helper: CompareTo
public static int CompareTo<T>(object first, T second) =>
    first is T same ? `@Compare`(same, second) : ((`System.IComparable`<T>)first).CompareTo(second);

// helper: CompareDoubles
public static int CompareDoubles(double first, double second) =>
    double.IsNaN(first) || double.IsNaN(second) ? double.IsNaN(first).CompareTo(double.IsNaN(second))
    : first == second ? double.IsNegative(second).CompareTo(double.IsNegative(first))
    : first.CompareTo(second);

// helper: CompareStrings
public static int CompareStrings(string first, string second)
{
    int common = `System.MemoryExtensions`.CommonPrefixLength(first.AsSpan(), second.AsSpan());
    return common < first.Length && common < second.Length ? first[common] - second[common] : first.Length - second.Length;
}
