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
        || (error is `System.NotSupportedException` or `System.InvalidOperationException` && error.Source?.StartsWith("System.", `System.StringComparison`.Ordinal) == true)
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

// helper: Unboxed
public static T Unboxed<T>(T? value) where T : struct => value ?? throw new `System.NullReferenceException`();

// helper: RequireNonNull
public static T RequireNonNull<T>(T value, string message = null) => value ?? throw new `System.NullReferenceException`(message);

public static T RequireNonNull<T>(T? value, string message = null) where T : struct =>
    value ?? throw new `System.NullReferenceException`(message);

// helper: AtRunTime
/// <summary>Hides a constant that the C# compiler would refuse, so that it fails when run.</summary>
public static T AtRunTime<T>(T value) => value;
