// helper: Append
public static `System.IO.TextWriter` Append(`System.IO.TextWriter` writer, object text)
{
    writer.Write(text);
    return writer;
}

// helper: Digest
public static sbyte[] Digest(`System.Security.Cryptography.IncrementalHash` hash, sbyte[] rest)
{
    hash.AppendData(`@Unsigned`(rest));
    return `@Signed`(hash.GetHashAndReset());
}

// helper: Scanner
/// <summary>Reads no further than it must, so that it suits a console.</summary>
public sealed class Scanner(`System.IO.TextReader` reader) : `System.IDisposable`
{
    private `@Pattern` delimiter = new(@"\s+");
    private string buffer = "";

    public Scanner UseDelimiter(string pattern)
    {
        delimiter = new(pattern);
        return this;
    }

    public bool HasNextLine() => buffer != "" || Fill();

    public string NextLine()
    {
        while (!buffer.Contains('\n') && Fill())
        {
        }
        string[] parts = buffer != "" ? buffer.Split('\n', 2) : throw new `@NoSuchElementException`("No line found");
        buffer = parts.Length > 1 ? parts[1] : "";
        return parts[0].TrimEnd('\r');
    }

    public bool HasNext() => Token() != null;

    public bool HasNext<T>(`System.Func`<string, T> parse)
    {
        try
        {
            return Token() is `System.Range` token && parse(buffer[token]) != null;
        }
        catch (`System.Exception` error) when (error is `System.ArgumentException` or `System.FormatException`)
        {
            return false;
        }
    }

    public string Next()
    {
        `System.Range` token = Token() ?? throw new `@NoSuchElementException`();
        (string text, buffer) = (buffer[token], buffer[token.End..]);
        return text;
    }

    public T Next<T>(`System.Func`<string, T> parse) => HasNext() && !HasNext(parse) ? throw new `@InputMismatchException`() : parse(Next());

    public void Dispose() => reader.Dispose();

    private `System.Range`? Token()
    {
        var before = delimiter.Anywhere.Match(buffer);
        int start = before is { Success: true, Index: 0 } ? before.Length : 0;
        var after = delimiter.Anywhere.Match(buffer, start);
        return after.Success && start < buffer.Length ? start..after.Index : Fill() ? Token() : start < buffer.Length ? start..buffer.Length : null;
    }

    private bool Fill()
    {
        var line = new `System.Text.StringBuilder`();
        for (int next = 0; next != '\n' && (next = reader.Read()) >= 0;)
        {
            line.Append((char)next);
        }
        buffer += line;
        return line.Length > 0;
    }
}

// helper: Atomic
public sealed class Atomic<T>(T value)
{
    private readonly object gate = new();

    public T Value => UpdateAndGet(old => old);

    public T UpdateAndGet(`System.Func`<T, T> update)
    {
        lock (gate)
        {
            return value = update(value);
        }
    }

    public T GetAndUpdate(`System.Func`<T, T> update)
    {
        T before = default;
        UpdateAndGet(old => update(before = old));
        return before;
    }

    public T GetAndSet(T next) => GetAndUpdate(_ => next);

    public T AccumulateAndGet(T given, `System.Func`<T, T, T> combine) => UpdateAndGet(old => combine(old, given));

    public bool CompareAndSet(T expected, T next) => `@AreSame`(expected, GetAndUpdate(old => `@AreSame`(old, expected) ? next : old));

    public override string ToString() => `@Show`(Value);
}
