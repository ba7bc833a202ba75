// helper: Show
/// <summary>A value's text as Java gives it, in every culture.</summary>
public static string Show(object value) => value switch
{
    null => "null",
    string text => text,
    bool flag => flag ? "true" : "false",
    double number => `@ShowNumber`(number, number.ToString("R", `System.Globalization.CultureInfo`.InvariantCulture)),
    float number => `@ShowNumber`(number, number.ToString("R", `System.Globalization.CultureInfo`.InvariantCulture)),
    `System.DateOnly` or `System.TimeOnly` or `System.DateTime` or `System.TimeSpan` => `@ShowTime`(value),
    `System.IFormattable` formattable => formattable.ToString(null, `System.Globalization.CultureInfo`.InvariantCulture),
    _ when `@HasOwn`(value, "ToString") => value.ToString(),
    `System.Exception` error => `@Describe`(error),
    `System.Type` type => "class " + `@ClassName`(type),
    `System.Collections.IDictionary` map => "{" + `@Join`(", ", map) + "}",
    `System.Collections.IEnumerable` items => "[" + `@Join`(", ", items) + "]",
    _ when `@AsEntry`(value) is var (key, item) => Show(key) + "=" + Show(item),
    _ => value.ToString(),
};

// helper: ShowNumber
private static string ShowNumber(double number, string shortest)
{
    if (!double.IsFinite(number) || number == 0)
    {
        return number == 0 ? shortest + ".0" : shortest;
    }
    var (digits, point) = `@Digits`(shortest);
    string sign = number < 0 ? "-" : "";
    if (point is < -2 or > 7)
    {
        return sign + digits[0] + "." + digits[1..].PadRight(1, '0') + "E" + (point - 1).ToString(`System.Globalization.CultureInfo`.InvariantCulture);
    }
    return point <= 0
        ? sign + "0." + new string('0', -point) + digits
        : sign + digits.PadRight(point + 1, '0').Insert(point, ".");
}

// helper: Digits
/// <summary>A number's significant digits, and how many of them stand before the point.</summary>
private static (string Digits, int Point) Digits(string number)
{
    string[] parts = number.TrimStart('-').Split('E');
    string all = parts[0].Replace(".", ""), digits = all.TrimStart('0');
    int exponent = parts.Length > 1 ? int.Parse(parts[1], `System.Globalization.CultureInfo`.InvariantCulture) : 0;
    int point = parts[0].Split('.')[0].Length - (all.Length - digits.Length) + exponent;
    return digits.Length > 0 ? (digits.TrimEnd('0'), point) : ("0", 1);
}

// helper: ShowTime
private static string ShowTime(object value) => value switch
{
    `System.DateOnly` date => date.ToString("yyyy-MM-dd", `System.Globalization.CultureInfo`.InvariantCulture),
    `System.TimeOnly` time => time.ToString(time.Millisecond > 0 ? "HH:mm:ss.fff" : time.Second > 0 ? "HH:mm:ss" : "HH:mm", `System.Globalization.CultureInfo`.InvariantCulture),
    `System.DateTime` both => ShowTime(`System.DateOnly`.FromDateTime(both)) + "T" + ShowTime(`System.TimeOnly`.FromDateTime(both)),
    `System.TimeSpan` { Ticks: not 0 } span => string.Create(
        `System.Globalization.CultureInfo`.InvariantCulture,
        $"PT{(long)span.TotalHours:0H;-0H;''}{span.Minutes:0M;-0M;''}{span.Ticks % 600_000_000 / 1e7:0.#######S;-0.#######S;''}"),
    _ => "PT0S",
};

// helper: HasOwn
private static bool HasOwn(object value, string method) =>
    value.GetType().GetMethod(method, method == "Equals" ? [typeof(object)] : []).DeclaringType.Assembly
        == `System.Reflection.Assembly`.GetExecutingAssembly();

// helper: AsEntry
private static (object Key, object Value)? AsEntry(object value) =>
    value?.GetType() is { IsGenericType: true } type && type.GetGenericTypeDefinition() == typeof(`System.Collections.Generic.KeyValuePair`<,>)
        ? (type.GetProperty("Key").GetValue(value), type.GetProperty("Value").GetValue(value))
        : null;

// helper: Text
/// <summary>Fills in each value as Java shows it.</summary>
public static string Text(`System.FormattableString` text) =>
    string.Format(text.Format, `System.Array`.ConvertAll(text.GetArguments(), value => (object)`@Show`(value)));

// helper: Concat
public static string Concat(params object[] values) => `@Join`("", values);

// helper: Join
public static string Join(string separator, `System.Collections.IEnumerable` values) =>
    string.Join(separator, values.Cast<object>().Select(`@Show`));`System.Linq.*`

// helper: ClassName
public static string ClassName(`System.Type` type) =>
    `System.Attribute`.GetCustomAttribute(type, typeof(`System.ComponentModel.DisplayNameAttribute`), false) is `System.ComponentModel.DisplayNameAttribute` original
        ? original.DisplayName
        : type.FullName switch
        {
            "System.Int32" => "java.lang.Integer",
            "System.Int64" => "java.lang.Long",
            "System.Int16" => "java.lang.Short",
            "System.SByte" => "java.lang.Byte",
            "System.Single" => "java.lang.Float",
            "System.Char" => "java.lang.Character",
            "System.SystemException" => "java.lang.RuntimeException",
            "System.ArgumentException" => "java.lang.IllegalArgumentException",
            "System.InvalidOperationException" => "java.lang.IllegalStateException",
            "System.NotSupportedException" => "java.lang.UnsupportedOperationException",
            "System.DivideByZeroException" => "java.lang.ArithmeticException",
            "System.InvalidCastException" => "java.lang.ClassCastException",
            "System.IndexOutOfRangeException" => "java.lang.ArrayIndexOutOfBoundsException",
            "System.ArgumentOutOfRangeException" => "java.lang.IndexOutOfBoundsException",
            "System.OverflowException" => "java.lang.NegativeArraySizeException",
            "System.NullReferenceException" or "System.ArgumentNullException" => "java.lang.NullPointerException",
            _ when type.Name == "KeyNotFoundException" => "java.lang.NullPointerException",
            _ when type.Name == "List\u00601" => "java.util.ArrayList",
            _ => type.Namespace switch
            {
                _ when type.IsNested => ClassName(type.DeclaringType) + "$",
                "System" or "System.Text" => "java.lang.",
                "System.IO" => "java.io.",
                null => "",
                _ => type.Namespace.ToLowerInvariant() + ".",
            } + type.Name.Split('\u0060')[0],
        };

// helper: SimpleName
public static string SimpleName(`System.Type` type) => `@ClassName`(type).Split('.', '$')[^1];

// helper: Message
/// <summary>Null where .NET has only made a message up.</summary>
public static string Message(`System.Exception` error)
{
    if (error is `System.DivideByZeroException`)
    {
        return "/ by zero";
    }
    `System.Type` known = error.GetType();
    while (known.Assembly != typeof(object).Assembly)
    {
        known = known.BaseType;
    }
    bool isMadeUp = error.Message == null
        || error.Message.StartsWith("Exception of type '", `System.StringComparison`.Ordinal)
        || (error is `System.NotSupportedException` && error.Source?.StartsWith("System.", `System.StringComparison`.Ordinal) == true)
        || error.Message == (known.GetConstructor([])?.Invoke([]) as `System.Exception`)?.Message;
    return isMadeUp ? null : error.Message;
}

// helper: Describe
public static string Describe(`System.Exception` error) =>
    `@ClassName`(error.GetType()) + (`@Message`(error) is string message ? ": " + message : "");

// helper: Keep
public static string Keep(`System.Exception` error, out `System.Exception` kept) => `@Show`(kept = error);

// helper: Suppressed
public static `System.Collections.Generic.List`<`System.Exception`> Suppressed(`System.Exception` error) =>
    (`System.Collections.Generic.List`<`System.Exception`>)(error.Data["Suppressed"] ??= new `System.Collections.Generic.List`<`System.Exception`>());

// helper: Close
/// <summary>An exception from closing does not replace an earlier one.</summary>
public static void Close(`System.IDisposable` resource, `System.Exception` failure)
{
    try
    {
        resource?.Dispose();
    }
    catch (`System.Exception` error) when (failure != null)
    {
        `@Suppressed`(failure).Add(error);
    }
}

// helper: Closer
public sealed class Closer(`System.Action` close) : `System.IDisposable`
{
    public void Dispose() => close();
}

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

// helper: Unboxed
public static T Unboxed<T>(T? value) where T : struct => value ?? throw new `System.NullReferenceException`();

// helper: RequireNonNull
public static T RequireNonNull<T>(T value, string message = null) => value ?? throw new `System.NullReferenceException`(message);

public static T RequireNonNull<T>(T? value, string message = null) where T : struct =>
    value ?? throw new `System.NullReferenceException`(message);

// helper: AtRunTime
/// <summary>Hides a constant that the C# compiler would refuse, so that it fails when run.</summary>
public static T AtRunTime<T>(T value) => value;

// helper: JavaEnum
/// <summary>An enum with members of its own. Its constants are its public static fields.</summary>
public abstract class JavaEnum<T> : `System.IComparable`<T>, `@IConstant` where T : JavaEnum<T>
{
    private static int count;
    private string name;

    public int Ordinal { get; } = count++;

    public string ConstantName => name ??= `@ConstantFields`<T>().ElementAt(Ordinal).Name;`System.Linq.*`

    public int CompareTo(T other) => Ordinal - other.Ordinal;

    public override string ToString() => ConstantName;
}

// helper: IConstant
public interface IConstant
{
    int Ordinal { get; }

    string ConstantName { get; }
}

// helper: ConstantFields
private static `System.Collections.Generic.IEnumerable`<`System.Reflection.FieldInfo`> ConstantFields<T>() =>
    (`System.Nullable`.GetUnderlyingType(typeof(T)) ?? typeof(T)).GetFields()
        .Where(field => field.IsStatic && field.FieldType == field.DeclaringType)
        .OrderBy(field => field.MetadataToken);`System.Linq.*`

// helper: Constants
public static T[] Constants<T>() => `@ConstantFields`<T>().Select(field => (T)field.GetValue(null)).Distinct().ToArray();

// helper: ConstantName
public static string ConstantName(object constant) => (constant as `@IConstant`)?.ConstantName ?? constant.ToString();

// helper: OrdinalOf
public static int OrdinalOf(object constant) => (constant as `@IConstant`)?.Ordinal ?? (int)constant;

// helper: ConstantNamed
public static T ConstantNamed<T>(string name) =>
    `@Constants`<T>().Where(each => `@ConstantName`(each) == name).ToArray() is [var found]
        ? found
        : throw new `System.ArgumentException`($"No enum constant {`@ClassName`(typeof(T)).Replace('$', '.')}.{name}");
