// helper: Pattern
/// <summary>A Java regular expression. Its classes are ASCII, and its named groups are numbered in turn.</summary>
public sealed class Pattern
{
    private const string Token = @"\\Q.*?(?:\\E|$)|\\[pP]\{\w+\}|\\k<\w+>|\\.|&&\[\^|\[\^?|\(\?<(\w+)>|[*+?}]\+|.";
    private static readonly `System.Collections.Concurrent.ConcurrentDictionary`<string, Pattern> Cache = new();
    private readonly string translated;
    private readonly `System.Text.RegularExpressions.RegexOptions` options;
    private `System.Text.RegularExpressions.Regex` whole;

    public Pattern(string source, int flags = 0)
    {
        Source = source;
        options = (`System.Text.RegularExpressions.RegexOptions`)flags | `System.Text.RegularExpressions.RegexOptions`.CultureInvariant;
        translated = Translate(source);
        Anywhere = new(translated, options);
    }

    public string Source { get; }

    public `System.Collections.Generic.Dictionary`<string, int> Names { get; } = [];

    public `System.Text.RegularExpressions.Regex` Anywhere { get; }

    public `System.Text.RegularExpressions.Regex` Whole => whole ??= new($@"\A(?:{translated})\z", options);

    public static Pattern Of(string source) => Cache.GetOrAdd(source, each => new Pattern(each));

    public string[] Split(string text, int limit)
    {
        var parts = new `System.Collections.Generic.List`<string>();
        int start = 0;
        foreach (`System.Text.RegularExpressions.Match` found in Anywhere.Matches(text))
        {
            if (found.Index + found.Length > 0 && (limit <= 0 || parts.Count < limit - 1))
            {
                parts.Add(text[start..found.Index]);
                start = found.Index + found.Length;
            }
        }
        parts.Add(text[start..]);
        return [.. limit == 0 && start > 0 ? parts.GetRange(0, parts.FindLastIndex(each => each != "") + 1) : parts];
    }

    public override string ToString() => Source;

    private static string Members(string name) => name switch
    {
        "d" or "Digit" => "0-9",
        "w" => "a-zA-Z0-9_",
        "s" or "Space" => @" \t-\r",
        "h" or "Blank" => @" \t",
        "Alpha" => "a-zA-Z",
        "Alnum" => "a-zA-Z0-9",
        "Upper" => "A-Z",
        "Lower" => "a-z",
        "XDigit" => "0-9a-fA-F",
        "Punct" => @"!-/:-@\[-\x60{-~",
        "Print" => " -~",
        "ASCII" => @"\x00-\x7F",
        "Cntrl" => @"\x00-\x1F\x7F",
        "IsAlphabetic" or "IsLetter" => @"\p{L}",
        _ => null,
    };

    private string Translate(string source)
    {
        var result = new `System.Text.StringBuilder`();
        var opened = new `System.Collections.Generic.Stack`<int>();
        var classes = new `System.Collections.Generic.Stack`<string>();
        int groups = 0, atom = 0;
        foreach (`System.Text.RegularExpressions.Match` found in `System.Text.RegularExpressions.Regex`.Matches(source, Token, `System.Text.RegularExpressions.RegexOptions`.Singleline))
        {
            string token = found.Value;
            bool isInClass = classes.Count > 0;
            if (!isInClass && token[0] == '(')
            {
                opened.Push(result.Length);
                groups += found.Groups[1].Success || !source[(found.Index + 1)..].StartsWith('?') ? 1 : 0;
                Names[found.Groups[1].Value] = groups;
            }
            if (!isInClass && !"*+?{},0123456789".Contains(token[0]))
            {
                atom = token == ")" && opened.Count > 0 ? opened.Pop() : result.Length;
            }
            switch (token)
            {
                case ['\\', 'Q', ..]:
                    result.Append(`System.Text.RegularExpressions.Regex`.Escape(token[2..].Replace(@"\E", "")));
                    break;
                case ['\\', 'k', '<', .. var name, '>']:
                    result.Append($@"\k<{Names[name]}>");
                    break;
                case ['\\', var letter, ..] when Members(token.Length > 2 ? token[3..^1] : char.ToLowerInvariant(letter).ToString()) is string members:
                    result.Append(char.IsUpper(letter) ? (isInClass ? token : $"[^{members}]") : isInClass ? members : $"[{members}]");
                    break;
                case "[" or "[^" or "&&[^" when isInClass || token[0] == '[':
                    result.Append(!isInClass ? token : token == "&&[^" ? "-[" : "");
                    classes.Push(isInClass && token[0] == '[' ? "" : "]");
                    break;
                case "]" when isInClass:
                    result.Append(classes.Pop());
                    break;
                case [not '\\', '+'] when !isInClass:
                    result.Insert(atom, "(?>").Append(token[0]).Append(')');
                    break;
                default:
                    result.Append(token == @"\R" ? @"(?:\r\n|[\n-\r])" : token == @"\_" ? "_" : found.Groups[1].Success ? "(" : token);
                    break;
            }
        }
        return result.ToString();
    }
}

// helper: Matcher
public sealed class Matcher(`@Pattern` pattern, string text)
{
    private `System.Text.RegularExpressions.Match` match;
    private int next, appended;
    private `System.Range` region = ..;

    public int GroupCount => pattern.Anywhere.GetGroupNumbers().Length - 1;

    public bool Matches() => Take(pattern.Whole.Match(text, Bounds.Offset, Bounds.Length));

    public bool LookingAt() => Take(pattern.Anywhere.Match(text, Bounds.Offset, Bounds.Length)) && match.Index == Bounds.Offset;

    public bool Find() => Take(next > text.Length ? `System.Text.RegularExpressions.Match`.Empty : pattern.Anywhere.Match(text[..region.End], next));

    public bool Find(int from)
    {
        Reset().next = from;
        return Find();
    }

    public Matcher Reset(string other = null)
    {
        (text, match, next, appended, region) = (other ?? text, null, 0, 0, ..);
        return this;
    }

    public Matcher Region(int start, int end)
    {
        (Reset().region, next) = (start..end, start);
        return this;
    }

    public string Group(int number) => Captured(number).Success ? Captured(number).Value : null;

    public string Group(string name) => Group(pattern.Names[name]);

    public int Start(int number) => Captured(number).Success ? Captured(number).Index : -1;

    public int End(int number) => Start(number) + Captured(number).Length;

    public `System.Collections.Generic.IEnumerable`<Matcher> Results()
    {
        while (Find())
        {
            yield return (Matcher)MemberwiseClone();
        }
    }

    public Matcher AppendReplacement(`System.Text.StringBuilder` result, string replacement)
    {
        result.Append(text[appended..match.Index]);
        result.Append(`System.Text.RegularExpressions.Regex`.Replace(replacement, @"\\(.)|\$(\d)|\$\{(\w+)\}", each =>
            each.Groups[1].Success ? each.Groups[1].Value : each.Groups[2].Success ? Group(each.Value[1] - '0') : Group(each.Groups[3].Value)));
        appended = End(0);
        return this;
    }

    public `System.Text.StringBuilder` AppendTail(`System.Text.StringBuilder` result) => result.Append(text[appended..]);

    public string ReplaceAll(string replacement) => ReplaceAll(_ => replacement);

    public string ReplaceFirst(string replacement) => ReplaceAll(_ => replacement, 1);

    public string ReplaceAll(`System.Func`<Matcher, string> replacement, int limit = int.MaxValue)
    {
        var result = new `System.Text.StringBuilder`();
        for (Reset(); limit > 0 && Find(); limit--)
        {
            AppendReplacement(result, replacement(this));
        }
        return AppendTail(result).ToString();
    }

    private (int Offset, int Length) Bounds => region.GetOffsetAndLength(text.Length);

    private `System.Text.RegularExpressions.Group` Captured(int number) =>
        match is { Success: true } ? match.Groups[number] : throw new `System.InvalidOperationException`("No match found");

    private bool Take(`System.Text.RegularExpressions.Match` found)
    {
        match = found;
        next = found.Success ? found.Index + `System.Math`.Max(found.Length, 1) : next;
        return found.Success;
    }
}

// helper: Matches
public static bool Matches(string text, string pattern) => `@Pattern`.Of(pattern).Whole.IsMatch(text);

// helper: Split
public static string[] Split(string text, string pattern, int limit = 0) => `@Pattern`.Of(pattern).Split(text, limit);

// helper: ReplaceAll
public static string ReplaceAll(string text, string pattern, string replacement) =>
    new `@Matcher`(`@Pattern`.Of(pattern), text).ReplaceAll(replacement);

// helper: ReplaceFirst
public static string ReplaceFirst(string text, string pattern, string replacement) =>
    new `@Matcher`(`@Pattern`.Of(pattern), text).ReplaceFirst(replacement);
