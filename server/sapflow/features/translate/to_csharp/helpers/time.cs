// helper: Weekday
public enum Weekday { MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY }

// helper: Month
public enum Month { JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER }

// helper: ChronoUnit
/// <summary>A fixed unit is its milliseconds, and a unit of the calendar its months, negated.</summary>
public enum ChronoUnit { MILLIS = 1, SECONDS = 1000, MINUTES = 60_000, HOURS = 3_600_000, DAYS = 86_400_000, WEEKS = 604_800_000, MONTHS = -1, YEARS = -12 }

// helper: DisplayName
public static string DisplayName(`System.Enum` value, int length) =>
    string.Concat(value.ToString().Take(length).Select((each, index) => index > 0 ? char.ToLowerInvariant(each) : each));`System.Linq.*`

// helper: Date
public static `System.DateOnly` Date(int year, int month, int day) => (month, day) switch
{
    ( < 1 or > 12, _) => throw new `@DateTimeException`(`@Text`($"Invalid value for MonthOfYear (valid values 1 - 12): {month}")),
    (_, < 1 or > 31) => throw new `@DateTimeException`(`@Text`($"Invalid value for DayOfMonth (valid values 1 - 28/31): {day}")),
    _ when day <= `System.DateTime`.DaysInMonth(year, month) => new(year, month, day),
    (2, 29) => throw new `@DateTimeException`($"Invalid date 'February 29' as '{year}' is not a leap year"),
    _ => throw new `@DateTimeException`($"Invalid date '{(`@Month`)(month - 1)} {day}'"),
};

// helper: DaysInMonth
public static int DaysInMonth(`System.DateOnly` date) => `System.DateTime`.DaysInMonth(date.Year, date.Month);

// helper: CompareDates
public static int CompareDates(`System.DateOnly` first, `System.DateOnly` second) =>
    first.Year != second.Year ? first.Year - second.Year : first.Month != second.Month ? first.Month - second.Month : first.Day - second.Day;

// helper: Moment
public static `System.DateTime` Moment(object value) => value switch
{
    `System.DateOnly` date => date.ToDateTime(default),
    `System.TimeOnly` time => new `System.DateOnly`(2000, 1, 1).ToDateTime(time),
    _ => (`System.DateTime`)value,
};

// helper: Adjusted
public static T Adjusted<T>(T value, `System.Func`<`System.DateTime`, `System.DateTime`> change)
{
    var moment = change(`@Moment`(value));
    return (T)(value is `System.DateOnly` ? `System.DateOnly`.FromDateTime(moment) : value is `System.TimeOnly` ? `System.TimeOnly`.FromDateTime(moment) : (object)moment);
}

// helper: With
public static T With<T>(T value, int? Year = null, int? Month = null, int? Day = null, int? Hour = null, int? Minute = null, int? Second = null) =>
    `@Adjusted`(value, old =>
    {
        var first = `@Date`(Year ?? old.Year, Month ?? old.Month, 1);
        return `@Date`(first.Year, first.Month, Day ?? `System.Math`.Min(old.Day, `@DaysInMonth`(first)))
            .ToDateTime(new(Hour ?? old.Hour, Minute ?? old.Minute, Second ?? old.Second, old.Millisecond));
    });

// helper: Plus
public static T Plus<T>(T value, long amount, `@ChronoUnit` unit) =>
    `@Adjusted`(value, old => unit < 0 ? old.AddMonths((int)amount * -(int)unit) : old.AddMilliseconds(amount * (int)unit));

public static T Plus<T>(T value, `@Period` period) => `@Adjusted`(value, old => old.AddMonths(period.TotalMonths).AddDays(period.Days));

// helper: Truncated
public static T Truncated<T>(T value, `@ChronoUnit` unit) =>
    `@Adjusted`(value, old => old.AddTicks(-(old.Ticks % ((int)unit * `System.TimeSpan`.TicksPerMillisecond))));

// helper: Seek
public static `System.DateTime` Seek(`System.DateTime` day, `@Weekday` wanted, int step) =>
    (int)day.DayOfWeek == ((int)wanted + 1) % 7 ? day : Seek(day.AddDays(step), wanted, step);

// helper: Until
public static long Until(object start, object end, `@ChronoUnit` unit)
{
    static long InMonths(`System.DateTime` moment) => ((moment.Year * 12L + moment.Month) * 32 + moment.Day) * `System.TimeSpan`.TicksPerDay + moment.TimeOfDay.Ticks;
    var (first, last) = (`@Moment`(start), `@Moment`(end));
    return unit > 0
        ? (last - first).Ticks / ((int)unit * `System.TimeSpan`.TicksPerMillisecond)
        : (InMonths(last) - InMonths(first)) / (32 * `System.TimeSpan`.TicksPerDay) / -(int)unit;
}

// helper: Period
public sealed record Period(int Years = 0, int Months = 0, int Days = 0)
{
    public int TotalMonths => Years * 12 + Months;

    public Period Times(int factor) => new(Years * factor, Months * factor, Days * factor);

    public static Period Between(`System.DateOnly` start, `System.DateOnly` end)
    {
        int months = (end.Year - start.Year) * 12 + end.Month - start.Month, days = end.Day - start.Day;
        if (months > 0 && days < 0)
        {
            days = end.DayNumber - start.AddMonths(--months).DayNumber;
        }
        else if (months < 0 && days > 0)
        {
            (months, days) = (months + 1, days - `@DaysInMonth`(end));
        }
        return new(months / 12, months % 12, days);
    }

    public override string ToString() =>
        this == new Period() ? "P0D" : string.Create(`System.Globalization.CultureInfo`.InvariantCulture, $"P{Years:0Y;-0Y;''}{Months:0M;-0M;''}{Days:0D;-0D;''}");
}

// helper: YearMonth
public sealed record YearMonth(`System.DateOnly` First) : `System.IComparable`<YearMonth>
{
    public int CompareTo(YearMonth other) => `@CompareDates`(First, other.First);

    public override int GetHashCode() => First.Year ^ (First.Month << 27);

    public override string ToString() => First.ToString("yyyy-MM", `System.Globalization.CultureInfo`.InvariantCulture);
}

// helper: TimePattern
private static string TimePattern(string pattern) =>
    "''" + `System.Text.RegularExpressions.Regex`.Replace(pattern, @"'[^']*'|(\w)\1*|.", part => part.Value[0] switch
    {
        'y' or 'u' => part.Length == 2 ? "yy" : "yyyy",
        'E' => part.Length < 4 ? "ddd" : "dddd",
        'a' => "tt",
        'S' => new string('f', part.Length),
        'M' or 'd' or 'H' or 'h' or 'm' or 's' or '\'' => part.Value,
        var other when char.IsAsciiLetter(other) => throw new `System.NotSupportedException`($"The pattern letter {other} has no translation."),
        _ => $"'{part.Value}'",
    });

// helper: FormatTime
public static string FormatTime(object value, string pattern) => `@Moment`(value).ToString(`@TimePattern`(pattern), `System.Globalization.CultureInfo`.InvariantCulture);

// helper: ParseTime
public static T ParseTime<T>(string text, params string[] patterns) where T : struct
{
    if (`System.DateTime`.TryParseExact(text, `System.Array`.ConvertAll(patterns, `@TimePattern`), `System.Globalization.CultureInfo`.InvariantCulture, default, out var moment))
    {
        return `@Adjusted`(default(T), _ => moment);
    }
    var shape = `System.Text.RegularExpressions.Regex`.Match(text, @"^(?:(\d{4})(?:-(?:(\d\d)(?:-(\d\d)?)?)?)?)?");
    try
    {
        _ = shape.Groups[3].Success ? `@Date`(int.Parse(shape.Groups[1].Value), int.Parse(shape.Groups[2].Value), int.Parse(shape.Groups[3].Value)) : default;
    }
    catch (`@DateTimeException` error)
    {
        throw new `@DateTimeParseException`($"Text '{text}' could not be parsed: {error.Message}", error);
    }
    throw new `@DateTimeParseException`($"Text '{text}' could not be parsed at index {shape.Length}");
}
