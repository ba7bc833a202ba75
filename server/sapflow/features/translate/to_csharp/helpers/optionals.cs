// helper: ShowOptional
public static string ShowOptional(object value, string name) => value == null ? $"{name}.empty" : $"{name}[{`@Show`(value)}]";

// helper: OrThrow
public static T OrThrow<T>(T value, `System.Func`<`System.Exception`> error = null) =>
    value ?? throw (error?.Invoke() ?? new `@NoSuchElementException`("No value present"));

public static T OrThrow<T>(T? value, `System.Func`<`System.Exception`> error = null) where T : struct => OrThrow<T?>(value, error).Value;

// helper: OrElse
public static T OrElse<T>(T value, T fallback) => value ?? fallback;

public static T OrElse<T>(T? value, T fallback) where T : struct => value ?? fallback;

// helper: OrElseGet
public static T OrElseGet<T>(T value, `System.Func`<T> fallback) => value ?? fallback();

public static T OrElseGet<T>(T? value, `System.Func`<T> fallback) where T : struct => value ?? fallback();

// helper: MapPresent
public static R MapPresent<T, R>(object value, `System.Func`<T, R> function) => value == null ? default : function((T)value);

// helper: FilterPresent
public static T FilterPresent<T>(T value, `System.Func`<T, bool> test) => value != null && test(value) ? value : default;

public static T? FilterPresent<T>(T? value, `System.Func`<T, bool> test) where T : struct => value != null && test(value.Value) ? value : null;

// helper: IfPresent
public static void IfPresent<T>(object value, `System.Action`<T> action, `System.Action` otherwise = null)
{
    if (value != null)
    {
        action((T)value);
    }
    else
    {
        otherwise?.Invoke();
    }
}

// helper: Present
public static `System.Collections.Generic.IEnumerable`<T> Present<T>(object value) => value == null ? [] : [(T)value];

// helper: OptionalObject
/// <summary>An Optional that is only known as an object.</summary>
public sealed record OptionalObject(object Value, string Name)
{
    public override string ToString() => `@ShowOptional`(Value, Name);
}
