// helper: Format
/// <summary>Java's String.format, in the root locale.</summary>
public static string Format(string format, params object[] values)
{
    values ??= [null];
    int next = 0, last = 0;
    return `System.Text.RegularExpressions.Regex`.Replace(format, @"%(?:(\d+)\$)?([-#+ 0,(<]*)(\d*)(?:\.(\d+))?(.)", found =>
    {
        int? Number(int group) => found.Groups[group].Length > 0 ? int.Parse(found.Groups[group].Value) : null;
        var (flags, width, kind) = (found.Groups[2].Value, Number(3) ?? 0, found.Value[^1]);
        string text = kind == 'n' ? `System.Environment`.NewLine : "%";
        if (kind is not ('n' or '%'))
        {
            last = flags.Contains('<') ? last : Number(1) - 1 ?? next++;
            object value = last < values.Length ? values[last] : throw new `System.ArgumentException`($"Format specifier '{found}'");
            text = `@FormatValue`(value, char.ToLowerInvariant(kind), flags, width, Number(4));
        }
        text = char.IsUpper(kind) ? text.ToUpperInvariant() : text;
        return flags.Contains('-') ? text.PadRight(width) : text.PadLeft(width);
    });
}

// helper: FormatValue
private static string FormatValue(object value, char kind, string flags, int width, int? precision)
{
    if (kind is 's' or 'b' || value == null)
    {
        string text = `@Show`(kind == 'b' ? value is not (null or false) : value);
        return text[..`System.Math`.Min(text.Length, precision ?? text.Length)];
    }
    bool isWhole = value is int or long or short or sbyte or `System.Numerics.BigInteger`;
    string number = kind switch
    {
        'c' => value is char character ? character.ToString() : char.ConvertFromUtf32(`System.Convert`.ToInt32(value)),
        'd' when isWhole => `@Show`(value),
        'x' when isWhole => ((`System.IFormattable`)value).ToString("x", null).TrimStart('0').PadLeft(1, '0'),
        'o' when isWhole => value is int small ? `System.Convert`.ToString(small, 8) : `System.Convert`.ToString(`System.Convert`.ToInt64(value), 8),
        'f' or 'e' or 'g' when !isWhole && value is not string => `@FormatFraction`(`@Show`(value is float single ? (double)single : value), kind, precision ?? 6),
        _ => throw new `System.ArgumentException`($"{kind} != {`@ClassName`(value.GetType())}"),
    };
    bool isNegative = kind != 'c' && number.StartsWith('-');
    string digits = isNegative ? number[1..] : number, closer = isNegative && flags.Contains('(') ? ")" : "";
    string sign = closer != "" ? "(" : isNegative ? "-" : flags.Contains('+') ? "+" : flags.Contains(' ') ? " " : "";
    sign += !flags.Contains('#') ? "" : kind == 'x' ? "0x" : kind == 'o' ? "0" : "";
    for (int place = digits.Split('.')[0].Length - 3; flags.Contains(',') && place > 0 && char.IsDigit(digits[0]); place -= 3)
    {
        digits = digits.Insert(place, ",");
    }
    int room = flags.Contains('0') ? `System.Math`.Max(0, width - sign.Length - closer.Length) : 0;
    return sign + digits.PadLeft(room, '0') + closer;
}

// helper: FormatFraction
/// <summary>Java rounds the shortest decimal digits half up, where .NET rounds the exact binary value.</summary>
private static string FormatFraction(string number, char kind, int precision)
{
    if (!char.IsDigit(number[^1]))
    {
        return number;
    }
    var (digits, point) = `@Digits`(number);
    if (kind == 'g')
    {
        bool isFixed = point > -4 && point <= precision;
        return FormatFraction(number, isFixed ? 'f' : 'e', isFixed ? precision - point : precision - 1);
    }
    int kept = precision + (kind == 'e' ? 1 : point);
    digits = digits.PadRight(`System.Math`.Max(kept + 1, 0), '0');
    var rounded = kept < 0 ? 0 : (`System.Numerics.BigInteger`.Parse(digits[..(kept + 1)]) + 5) / 10;
    string text = rounded.ToString().PadLeft(precision + 1, '0'), exponent = "";
    if (kind == 'e')
    {
        exponent = "e" + (point - 1 + text.Length - kept).ToString("+00;-00", `System.Globalization.CultureInfo`.InvariantCulture);
        text = text[..kept];
    }
    return (number[0] == '-' ? "-" : "") + (precision > 0 ? text.Insert(text.Length - precision, ".") : text) + exponent;
}

// helper: ToUpper
public static string ToUpper(string text) => text.ToUpperInvariant().Replace("ß", "SS");

// helper: Trim
/// <summary>Java trims control characters too, and no spaces outside ASCII.</summary>
public static string Trim(string text)
{
    int start = `System.MemoryExtensions`.IndexOfAnyExceptInRange(text.AsSpan(), '\0', ' ');
    return start < 0 ? "" : text[start..(text.AsSpan().LastIndexOfAnyExceptInRange('\0', ' ') + 1)];
}

// helper: IsWhitespace
public static bool IsWhitespace(int code) =>
    code is >= 0x1C and <= 0x1F || (code is >= 0 and <= 0xFFFF and not (0x85 or 0xA0 or 0x2007 or 0x202F) && char.IsWhiteSpace((char)code));

// helper: Repeat
public static string Repeat(string text, int count) =>
    count >= 0 ? string.Concat(`System.Linq.Enumerable`.Repeat(text, count)) : throw new `System.ArgumentException`(`@Text`($"count is negative: {count}"));

// helper: Indent
public static string Indent(string text, int depth) =>
    string.Concat(`@Lines`(text).Select(line =>
        (depth >= 0 ? new string(' ', depth) + line : line[`System.Math`.Min(-depth, line.Length - line.TrimStart().Length)..]) + "\n"));`System.Linq.*`

// helper: Lines
public static `System.Collections.Generic.IEnumerable`<string> Lines(string text) => `@ReadLines`(new `System.IO.StringReader`(text));

// helper: ReadLines
public static `System.Collections.Generic.IEnumerable`<string> ReadLines(`System.IO.TextReader` reader)
{
    while (reader.ReadLine() is string line)
    {
        yield return line;
    }
}

// helper: Replace
public static string Replace(string text, string old, string replacement) =>
    old.Length > 0 ? text.Replace(old, replacement) : replacement + string.Concat(text.Select(each => each + replacement));`System.Linq.*`

// helper: IndexOf
public static int IndexOf(string text, string part, int from) =>
    text.IndexOf(part, `System.Math`.Clamp(from, 0, text.Length), `System.StringComparison`.Ordinal);

// helper: LastIndexOf
public static int LastIndexOf(string text, string part, int from) =>
    from < 0 ? -1 : text[..(int)`System.Math`.Min(text.Length, (long)from + part.Length)].LastIndexOf(part, `System.StringComparison`.Ordinal);

// helper: StartsWith
public static bool StartsWith(string text, string part, int at) => `@RegionMatches`(text, false, at, part, 0, part.Length);

// helper: RegionMatches
public static bool RegionMatches(string text, bool ignoresCase, int at, string other, int otherAt, int length) =>
    at >= 0 && otherAt >= 0 && at + length <= text.Length && otherAt + length <= other.Length
    && string.Compare(text, at, other, otherAt, length, ignoresCase ? `System.StringComparison`.OrdinalIgnoreCase : `System.StringComparison`.Ordinal) == 0;

// helper: CompareIgnoringCase
public static int CompareIgnoringCase(string first, string second) =>
    `@CompareStrings`(first.ToUpperInvariant().ToLowerInvariant(), second.ToUpperInvariant().ToLowerInvariant());

// helper: CharAt
public static char CharAt(string text, int index) =>
    index >= 0 && index < text.Length ? text[index] : throw new `@StringIndexOutOfBoundsException`(`@Text`($"String index out of range: {index}"));

// helper: Substring
public static string Substring(string text, int start, int? end = null)
{
    end ??= text.Length;
    return start >= 0 && start <= end && end <= text.Length
        ? text[start..end.Value]
        : throw new `@StringIndexOutOfBoundsException`(`@Text`($"begin {start}, end {end}, length {text.Length}"));
}

// helper: SplitAt
/// <summary>Java leaves out the empty parts at the end.</summary>
public static string[] SplitAt(string text, char separator) =>
    text.Length == 0 ? [""] : text.TrimEnd(separator) is { Length: > 0 } trimmed ? trimmed.Split(separator) : [];

// helper: Tokens
public static `System.Collections.Generic.IEnumerable`<string> Tokens(string text, string delimiters, bool keepsDelimiters)
{
    for (int start = 0, end; start < text.Length; start = end)
    {
        end = text.IndexOfAny(delimiters.ToCharArray(), start);
        bool isDelimiter = end == start;
        end = isDelimiter ? start + 1 : end < 0 ? text.Length : end;
        if (keepsDelimiters || !isDelimiter)
        {
            yield return text[start..end];
        }
    }
}

// helper: Splice
public static `System.Text.StringBuilder` Splice(`System.Text.StringBuilder` text, int start, int end, string replacement) =>
    text.Remove(start, `System.Math`.Min(end, text.Length) - start).Insert(start, replacement);

// helper: ReverseText
public static `System.Text.StringBuilder` ReverseText(`System.Text.StringBuilder` text)
{
    string reversed = string.Concat(text.ToString().EnumerateRunes().Reverse());`System.Linq.*`
    return text.Clear().Append(reversed);
}

// helper: StringJoiner
public sealed class StringJoiner(string separator, string prefix = "", string suffix = "")
{
    private readonly `System.Collections.Generic.List`<string> parts = [];
    private string whenEmpty;

    public StringJoiner Add(string part)
    {
        parts.Add(part ?? "null");
        return this;
    }

    public StringJoiner SetEmptyValue(string text)
    {
        whenEmpty = text;
        return this;
    }

    public override string ToString() => (parts.Count == 0 ? whenEmpty : null) ?? prefix + string.Join(separator, parts) + suffix;
}

// helper: Digit
public static int Digit(int code, int radix)
{
    int value = code < 128 && char.IsAsciiLetter((char)code) ? (code | 32) - 'a' + 10 : char.IsDigit((char)code) ? (int)char.GetNumericValue((char)code) : -1;
    return value < radix ? value : -1;
}

// helper: ForDigit
public static char ForDigit(int value, int radix) => value < 0 || value >= radix ? '\0' : (char)(value < 10 ? '0' + value : 'a' + value - 10);

// helper: Encode
public static sbyte[] Encode(string text, `System.Text.Encoding` encoding) => `@Signed`(encoding.GetBytes(text));

// helper: Decode
public static string Decode(sbyte[] bytes, `System.Text.Encoding` encoding) => encoding.GetString(`@Unsigned`(bytes));

// helper: Signed
public static sbyte[] Signed(byte[] bytes) => `System.Array`.ConvertAll(bytes, each => (sbyte)each);

// helper: Unsigned
public static byte[] Unsigned(sbyte[] bytes) => `System.Array`.ConvertAll(bytes, each => (byte)each);

// helper: IsIdentifierStart
public static bool IsIdentifierStart(char character) => char.IsLetter(character) || character is '_' or '$';

// helper: IsIdentifierPart
public static bool IsIdentifierPart(char character) => `@IsIdentifierStart`(character) || char.IsDigit(character);
