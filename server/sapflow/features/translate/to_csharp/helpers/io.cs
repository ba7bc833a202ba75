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

// helper: Crc32
public static long Crc32(byte[] bytes)
{
    uint sum = uint.MaxValue;
    foreach (byte each in bytes)
    {
        sum ^= each;
        for (int bit = 0; bit < 8; bit++)
        {
            sum = (sum >> 1) ^ ((sum & 1) * 0xEDB88320);
        }
    }
    return ~sum;
}

// helper: ByteBuffer
/// <summary>Reads and writes numbers with their highest byte first.</summary>
public sealed class ByteBuffer(sbyte[] bytes)
{
    public sbyte[] Bytes { get; } = bytes;

    public int Position { get; private set; }

    public int Limit { get; private set; } = bytes.Length;

    public int Remaining => Limit - Position;

    public ByteBuffer Seek(int position)
    {
        Position = position >= 0 && position <= Limit ? position : throw new `System.ArgumentException`();
        return this;
    }

    public ByteBuffer Flip()
    {
        Limit = Position;
        return Seek(0);
    }

    public long Get(int size) => Take(size).Aggregate(0L, (value, each) => (value << 8) | (each & 0xFFL));`System.Linq.*`

    public ByteBuffer Get(sbyte[] target)
    {
        Take(target.Length).CopyTo(target);
        return this;
    }

    public ByteBuffer Put(long value, int size) =>
        Put(`System.Linq.Enumerable`.Range(1, size).Select(place => (sbyte)(value >> (8 * (size - place)))).ToArray());

    public ByteBuffer Put(sbyte[] source)
    {
        new `System.ArraySegment`<sbyte>(source).CopyTo(Take(source.Length));
        return this;
    }

    private `System.ArraySegment`<sbyte> Take(int size) =>
        size <= Remaining ? new(Bytes, (Position += size) - size, size) : throw new `System.SystemException`();
}
