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
